"""The sizes that depend on where the engine runs. `release.engine` writes others for a download."""

NODES = 2_000_000
"""The capacity of a search tree."""
MAX_BLOCKS = 16
"""The deepest network that fits."""
FIXED_LANES: int | None = None
"""The floats in one vector register. None means as in this processor."""
