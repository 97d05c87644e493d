"""A position as an SVG or PNG picture.

Start at `painter`, which draws a `picture` on the canvas of `svg` or of `png`, where `layout`
says. `diagram` has the choices of crop, moves and caption. `text` measures and cleans users' text,
and `mark_outlines` has the shapes of annotators' marks.
"""
