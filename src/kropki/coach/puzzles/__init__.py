"""Puzzles from the engine's own games, each proved before the referee.

`mining` is the command. It plays `games`, and `finding` picks the positions that make good
puzzles. `answers` lists the right moves for a `goal` by an exhaustive `search`, which `escapes`
shortens. `grading` says how hard a `puzzle` is, and `refuting` why a try is wrong.
"""
