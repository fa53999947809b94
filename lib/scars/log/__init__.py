"""The event log: its one writer, its one reader, and the cache that answers questions about it."""
