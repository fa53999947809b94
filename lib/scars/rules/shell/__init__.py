"""What a shell command really does."""
