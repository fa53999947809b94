"""Every command in a line, so that `scars --help` need not load any of them."""

GROUPS = {
    "Everyday": {
        "init": "Make this folder a workspace, and trust it",
        "install-snippet": "Print the set-up for a host, for git or for cron",
        "add": "Write a lesson",
        "show": "Tell one lesson's whole story",
        "status": "Show the workspace at a glance",
        "review": "Go through drafts and lessons that need attention",
        "mark": "Accept, reject or supersede a lesson",
        "outcome": "Record that a lesson helped, or did not",
        "import": "Bring in other tools' lessons",
        "restore": "Bring something back from the archive",
        "forget": "Remove a text, a lesson or a session for good",
        "doctor": "Find what is broken, with a remedy for each",
        "completion": "Print the completion script for bash, zsh or fish",
    },
    "Sources": {
        "log": "The log → events",
        "lessons": "Lesson files → one record each",
        "transcript": "Hosts' transcripts → actions",
        "expire": "What has outlived its time → archive events",
        "compact": "Past weeks' daily logs → digest events",
    },
    "Filters": {
        "scan": "Actions → the same, with the lessons that match",
        "search": "Actions → the same, with passages of the memory",
        "recall": "Prompts → the same, with the hook's passages and hints",
        "gate": "Keep what the session is to be told, best first",
        "rank": "Order and trim the matches",
        "shown": "What is left → events that say it was shown",
        "detect": "Actions → corrections, requests, errors and fixes",
        "judge": "Actions → outcomes of earlier reminders",
        "journal": "Actions → daily-log events",
        "distill": "Triggers → drafts, repeats and captures",
        "promote": "Stats → promotions and demotions",
    },
    "Folds and renderers": {
        "stats": "Events → counts for each lesson",
        "abstract": "Events → the L0 index",
        "report": "Events → one HTML page",
        "checklist": "Matches and hits → the text that an agent reads",
    },
    "Sinks": {
        "append": "Events → the log",
        "apply": "Make the files agree with the log",
        "job": "Run a script as a job: alone, and on record",
    },
    "MemoryHooker's commands": {
        "check": "Print what a prompt would be told, and count it",
        "hook-run": "The same, for a hook payload",
        "session-start": "Say once that a memory exists",
        "record-search": "Count one search by the agent",
        "providers": "List the hosts, and which are present",
        "diagnose": "Explain why the hook speaks or stays silent",
        "clear": "Reset a session's cap and cooldown",
    },
}
SUMMARIES = {name: summary for commands in GROUPS.values() for name, summary in commands.items()}
# What people type who know another tool.
OTHER_WORDS = {
    **dict.fromkeys(("list", "ls"), "lessons"),
    **dict.fromkeys(("find", "grep", "query"), "search"),
    **dict.fromkeys(("new", "create", "learn", "remember"), "add"),
    **dict.fromkeys(("rm", "remove", "delete"), "forget"),
    **dict.fromkeys(("accept", "reject", "supersede"), "mark"),
    **dict.fromkeys(("why", "explain", "debug"), "diagnose"),
    "setup": "init",
    "health": "doctor",
    "history": "log",
    "edit": "review",
    "version": "--version",
}
