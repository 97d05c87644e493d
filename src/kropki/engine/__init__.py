"""The computer player: Monte Carlo tree search (MCTS), compiled by Numba. Start at `player`.

Five packages build on one another: `board` (the rules), `tactics` (exact reading), `eval` (the
network), `playouts` and `search` (the tree). `classic` is the engine without the network.
`levels`, `beginner`, `chances` and `public` go with the
player. `jit` and `record` are how compiled code is written, and `compiling`, `warmup` and `cache`
get it ready. `target` has the sizes that a build may change. It, `analysis`, `chances`,
`compiling`, `errors`, `levels` and `public` import neither Numba nor NumPy.
"""
