"""The computer player. Start reading at `player`, then `search`.

From the ground up: `board` and `captures` are the compiled rules, `threats` and `ladders` the
exact tactics, and `tree` the statistics of a search. The `classic` search judges positions by
`playout` and `priors`, and the one in `learned` by a network.
Importing this package, `compiling`, `levels` or `public` does not import Numba.
"""
