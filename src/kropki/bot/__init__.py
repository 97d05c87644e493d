"""`kropki bot`: an engine that plays at a server, through its public API alone.

Start with `runner`, which follows the inbox. It starts a `game` for each, with an `engine` of its
own. `policy` has the decisions, `state` the server's answers, and `client` the connection.
"""
