"""Daily logs, their digests, and what expires and comes back."""
