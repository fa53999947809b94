"""Where lessons come from, and what came of showing them."""
