"""Matches between engines, and the `protocols` through which other programs use ours.

Start with `plan`, a match's conditions. `game` plays one game between two `sides`, and
`adjudication` ends it early. `match` hands the games to `workers` or a `cluster`, and keeps them
in a `folder`. `standings` adds them up, with the Elo and SPRT formulas of `ratings`.
"""
