"""Monte Carlo tree search. Start at `mcts`, which runs the threads over one `tree`.

`classic` evaluates leaves by playouts, and `learned` by the network, helped by `history` and
`rollouts`. Each has its compiled loop in a `_simulation` module. A thread has a `worker`.
"""
