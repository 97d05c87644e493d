"""Getting the engine ready in a build where it comes compiled. Importing this loads no NumPy."""

from collections.abc import Callable
from functools import cache


def is_compiled() -> bool:
    return True


def warm_up(progress: Callable[[float], None] = lambda share: None) -> None:
    _load()


def warm_up_aloud(say: Callable[[str], None]) -> None:
    _load()


@cache
def _load() -> None:
    from kropki.engine import warmup

    warmup.warm_up_levels()
