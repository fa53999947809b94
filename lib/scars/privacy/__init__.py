"""Redacting secrets, and keeping what was forgotten out."""

MARK = "[REDACTED]"
