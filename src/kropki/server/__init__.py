"""The server: tables, their storage, and the routes that lead to them.

Start at `tables.table`, a game with its seats, which is the sum of its stored events. The `hall`
keeps tables in memory, stores each new event and tells whoever watches. `routes` only translate.
"""
