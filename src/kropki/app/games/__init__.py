"""Games in play. Start at `actions`, which is all that a caller can do, and then `table`.

`table_service` keeps tables in memory, stores each new event, and tells the watchers in the table's
`room`. `computers` plays the engine's seats, and the `scheduler` does what no request asks for.
"""
