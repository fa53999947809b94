"""`scars setup`: registering the hook and the skill with each host, and taking them out again."""
