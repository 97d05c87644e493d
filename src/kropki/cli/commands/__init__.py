"""One module for each command, named after it, with a function `command`.

Every module here is imported for `--help`, so each imports its heavy parts inside the function.
"""
