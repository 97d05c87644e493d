"""The computer player. Start reading at `player`, then `search`.

From the ground up: `board` and `captures` are the compiled rules, `threats` and `ladders` the
exact tactics, and `tree` the statistics of a search. The `classic` search judges positions by
`playout` and `priors`, and the one in `learned` by a network.
The first level, `beginner`, does not search. `compiling` gets all this ready, and `cache` keeps it.
Importing this package, `compiling`, `levels` or `public` does not import Numba.
"""
