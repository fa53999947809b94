"""Running the four jobs: from cron, by hand, or when a hook finds them due."""
