"""SGF for Dots (`GM[40]`), in every dialect that we know.

`syntax` and `values` know the grammar, `dialects` the rules that each site means, `results` how a
game ended, and `doubts` what to warn of. `reader` and `writer` put them together.
"""
