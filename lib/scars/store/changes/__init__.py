"""How each kind of event changes the files. Every handler is safe to repeat after a crash."""
