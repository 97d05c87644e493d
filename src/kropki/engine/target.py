"""The sizes that depend on where the engine runs. `release.engine` appends others for a build."""

NODES = 2_000_000
"""The capacity of a search tree."""
FIXED_LANES: int | None = None
"""The floats in one vector register. None means as in this processor."""
