"""The study board, and the studies that people keep.

Start at `board`: the page holds a record, and asks what the referee makes of it. `service` keeps
records as studies. The functions of `board`, `files` and `contents` are jobs for the host's
`Workers`. They take and return JSON text, so that only a worker ever parses a whole record.
"""
