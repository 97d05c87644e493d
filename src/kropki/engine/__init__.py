"""The computer player. Start reading at `player`, then `search`.

From the ground up: `board` and `captures` are the compiled rules, `threats` and `ladders` the
exact tactics, `playout` and `priors` the evaluation, and `tree` the statistics that join them.
Importing this package, `compiling`, `levels` or `public` does not import Numba.
"""
