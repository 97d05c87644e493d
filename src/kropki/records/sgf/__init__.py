"""SGF for Dots (`GM[40]`), in every dialect that we know.

`syntax` knows the grammar, with `names`, `recovery` and `values`. `game_info` finds the heading,
`dialects` and `katago` know what each program means, `results` and `result_words` how a game ended,
and `warnings` what to warn of. `reader` and `writer` put them together.
"""
