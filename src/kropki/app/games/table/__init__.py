"""One table as a state machine, with no I/O. Start at `events`, then `state`.

A table is its `settings` and the events stored since. The functions in `turns`, `offers`,
`seating`, `presence` and `chat` are *decisions*: given a table and one of the `requests`, they
return the events to store, or refuse. `views` show a table, and `saving` makes a file of it.
"""
