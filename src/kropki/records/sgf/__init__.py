"""SGF for Dots (`GM[40]`), in every dialect that we know. Start at `reader` or `writer`.

`syntax` parses the grammar, with `names` for properties and `recovery` for damaged values. The
meaning comes from `values`, `game_info`, `dialects` (the rules), and `results` with
`result_words` (the ending). `warnings` reports what had to be guessed or ignored.
"""
