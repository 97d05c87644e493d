"""Quick games to the end. Start at `playout`, whose dots follow `patterns` by learned `weights`."""
