"""What helps a player to improve. Start with `review`, which finds a game's costliest moves.

- `review` steps along the `main_line`, `comparing` each move with the engine's. `losses` discounts
  the noise, `reasons` explains a loss, `notes` puts it in words and `stored` reads a review back.
- `mistakes` turns a review into exercises, and `puzzles` holds the proved collection.
- `overlays` are layers to show over a position.
- `gaps` and `tactics` are the exact reading behind reasons and overlays. They use `what_if`.

Callers pass the engine in, as an `Analyser`. Only `analyser` and `puzzles.mining` reach Numba.
"""
