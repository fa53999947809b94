"""Rules from the files that a host loads itself: CLAUDE.md, AGENTS.md, .claude/rules/ and .cursor/rules/."""
