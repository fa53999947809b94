"""Scripts that the `command` source runs. They import nothing of scars, only `bridge` beside them."""
