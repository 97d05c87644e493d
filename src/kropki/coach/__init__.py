"""What helps a player to improve: `review` of a game, `overlays` on a position, and `puzzles`.

Importing a module here does not import Numba or NumPy. They load when the engine is first asked.
"""
