"""All of one person's games and progress, in a file that any host can import. Start at `backups`.

`file` is the format, which docs/backup.md describes. `games` and `mistakes` turn what is stored
into the file's entries and back. Their functions run in workers.
"""
