"""What the log says of each lesson: status, review, the report and promotion."""
