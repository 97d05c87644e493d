"""The compiled rules. Start at `state`, the board itself, then `captures`, which makes a move.

`position` copies the referee's game onto a board, and `maps` splits the score by point.
"""
