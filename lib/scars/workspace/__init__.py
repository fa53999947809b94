"""Finding a workspace, and its settings, trust, locks and caches."""
