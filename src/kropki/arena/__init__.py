"""Engines as processes: protocols, matches and ratings.

`protocols` lets other programs use our engine. For matches, start with `plan`, then `game`, which
plays one game of a plan anywhere, and `match`, which collects the games. `sides` are who plays.
"""
