"""Puzzles whose solutions are proved with the referee. Start with `goal`, then `search`.

`search` is an exhaustive proof search, which `cuts` prunes. `answers` builds the solution tree and
grades it, `puzzle` is the stored form, and `refuting` answers a wrong try. `mining` is the tool
that finds new puzzles.
"""
