"""Monte Carlo tree search. Start at `mcts`, which runs the threads over one `tree`.

`learned` is the search that the levels use, with its compiled loop in `learned_simulation`. That
asks the `evaluator` what a leaf is worth, and is helped by `history`, `rollouts` and `steering`.
A thread has a `worker`.
"""
