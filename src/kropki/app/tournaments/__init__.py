"""Round robins and Swiss tournaments. Start at `service`, and then `state`.

A tournament is one stored value with a version. Its games are ordinary tables.
"""
