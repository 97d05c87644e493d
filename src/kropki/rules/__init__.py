"""The game itself, in plain Python with no I/O.

Start at `referee`, which decides every move. It keeps the position in a `sheet` and encloses by
`paper` (automatic lines), `pockets` (sport rings) or `circuits` (lines by hand). A rule set is a
row of data in `ruleset`. `decided` tells when the winners are sure, `game` and `territories` are
the public API, and `messages` makes errors translatable.
"""
