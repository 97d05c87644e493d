"""The study board. The page holds the record, and asks what the referee makes of it.

Start at `board`. Its functions, and those of `files`, are jobs for the host's `Workers`. They take
and return JSON text, so that only a worker ever parses a whole record.
"""
