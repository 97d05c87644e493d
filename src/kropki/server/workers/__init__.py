"""The app's heavy work, done where it never holds up a move. Start at `dispatch`.

`engine` runs the `engine_jobs` in a `pool` of its own. A `worker` is one process of a pool.
"""
