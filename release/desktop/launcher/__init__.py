"""What a double click on a download starts: the server, the browser, and a window to quit them.

Start with `launch`. The downloads hold this folder as `kropki_launcher`, so it imports its own
modules by relative names, and nothing else of `release`.
"""
