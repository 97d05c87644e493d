"""Our engine on standard input and output. Start with `session`, the loop that all protocols use.

There are three: `gtp_session` and `analysis_session`, which are KataGo's and share `notation`,
`time_control` and the `katago_` modules, and `oppai_session`.
"""
