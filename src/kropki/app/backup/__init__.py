"""One person's games, studies and progress, in a file that any host imports. Start at `backups`.

`file` is the format, which docs/backup.md describes. `games`, `mistakes` and `studies` turn what is
stored into the file's entries and back. Their functions run in workers.
"""
