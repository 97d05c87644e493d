"""Diagrams that several tests share. `*` marks the move that matters."""

PATIENCE = 600
"""Seconds, so that the effort ends a search and not the clock."""


CAPTURE = """
    . . . . . . . . .
    . . . . . . . . .
    . . . A A A . . .
    . . A B B B * B .
    . . . A A A B B B
    . . . . . . . . .
    . . . . . . . . .
"""


RESCUE = CAPTURE.translate(str.maketrans("AB", "BA"))


WON = """
    . A . . . .
    A B A . . .
    A A A . . .
    . . . . B .
    . . . . . .
"""


LOST = """
    B B B B B B B . .
    B A A A A A B . .
    B A A A A A B . .
    B A A A A A B . .
    B B B B B B B . .
"""
