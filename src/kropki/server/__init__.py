"""`kropki.app` over HTTP, WebSockets, SQL and worker processes. Start at `services`, then `web`.

`games`, `studies`, `learning` and `people` have the routes and the SQL of the app's features.
`storage` is the database under them, `workers` the processes and threads, `network` the port.
"""
