"""Where the server can be reached: its `site`, its `port`, and the `routes` that switch sharing.

`instance` finds a server that already runs on the same database.
"""
