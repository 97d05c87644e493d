"""A game in and out of files.

Start at `record`, which every format is read into, and then `files`, which chooses the format:
`native` (our JSON), `sgf`, `sav` or `pictures`. `replay` checks a record with the referee, and
`messages` has the errors and warnings. `library` is the public API.
"""
