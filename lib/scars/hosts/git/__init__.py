"""Git's hooks."""
