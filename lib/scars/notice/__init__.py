"""Telling corrections, requests, errors and fixes from everything else."""
