"""SGF for Dots (`GM[40]`), in every dialect that we know.

`syntax` and `values` know the grammar, `dialects` the rules that each site means, and `results`
how a game ended. `reader` and `writer` put them together.
"""
