"""Traps: errors of this environment that an agent will run into again, and what worked instead."""
