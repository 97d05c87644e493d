"""`kropki.app` over HTTP, WebSockets, SQL and worker processes. Start at `services`, then `web`.

`games`, `studies`, `collection`, `learning` and `people` have each feature's routes and SQL.
`storage` is the database under them, `workers` the processes and threads, `network` the port.
"""
