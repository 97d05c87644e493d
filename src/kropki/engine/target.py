"""The sizes that depend on where the engine runs. `release.engine` appends others for a build."""

from kropki.rules.settings import MAX_SIDE

NODES = 2_000_000
"""The capacity of a search tree."""
FIXED_LANES: int | None = None
"""The floats in one vector register. None means as in this processor."""
