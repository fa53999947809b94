"""Moved to presence.py."""

from scars.hosts.presence import present_hosts as present_hosts
