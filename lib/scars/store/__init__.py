"""Everything that touches the workspace: settings, the log, the cache and the Markdown files."""
