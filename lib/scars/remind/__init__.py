"""The one pipeline behind the hook, the filters and `diagnose`: scan, gate, rank, checklist, brief."""
