"""A lesson memory for coding agents."""
