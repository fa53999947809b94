"""When a rule is broken, and what a shell command does."""
