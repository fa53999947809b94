"""The steps of the loop, wired to a workspace: what the hook, the commands and the API share."""
