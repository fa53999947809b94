"""`learn.command`: a model of the user's choice reads the day's turns, and proposes rules."""
