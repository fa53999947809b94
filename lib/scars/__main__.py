"""`python -m scars`, the form that MemoryHooker's hook lines have."""

from scars.cli import main

main()
