"""Making the files agree with the log."""
