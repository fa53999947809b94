"""Plain text, for any other agent or script."""
