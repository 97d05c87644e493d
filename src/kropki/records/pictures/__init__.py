"""A position as an SVG or PNG picture.

Start at `painter`, which draws a `picture` on a canvas: its own for SVG, or that of `png`.
`text` measures and cleans users' text, and `mark_outlines` has the shapes of annotators' marks.
"""
