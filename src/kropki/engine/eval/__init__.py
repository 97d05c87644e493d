"""The two evaluators, which say what a position is worth and which of its `candidates` to try.

Classic: start at `playout`, weighted by `patterns`. `priors` rates the moves for the tree.
Learned: start at `shape`. `planes` and `enclosure` are the inputs, and `network` the compiled
forward pass, built on `convolution` and `vectors`. `scope` says which games it plays.
"""
