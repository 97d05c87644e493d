"""The learned evaluation, and the search that asks it in place of playouts.

`planes` shows a position to the `network`, whose weights come from a file through `weights`.
`simulation` and `search` put it under a tree. `kropki.training` makes the weights.
"""
