"""The network, which says what a position is worth and which of its `candidates` to try.

Start at `shape`. `planes` and `enclosure` are the inputs, and `network` is the compiled forward
pass, built on `convolution` and `pooling`. `vectors` and `flood` are their fast arithmetic.
"""
