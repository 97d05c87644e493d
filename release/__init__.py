"""Builds the web app and the desktop downloads from the source in `src`.

Start with `__main__`, which names a module for each of them. `engine` compiles the engine ahead of
time for all three, and `tools` has what they share.
"""
