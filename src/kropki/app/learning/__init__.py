"""Learning from games, on top of `kropki.coach`. Start at `reviews`.

A finished review leaves puzzles from one's own `mistakes`. `progress` keeps what each visitor has
solved, and `overlays` and `puzzles` answer single questions about a position. `live_analysis`
shows the best moves on the study board.
"""
