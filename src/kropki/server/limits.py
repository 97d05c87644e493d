"""How much one visitor may ask. docs/server.md lists these; all are far above real play."""

from collections import OrderedDict
from time import monotonic
from typing import NamedTuple

from kropki.server.refusals import RefusedError

MAX_BODY_BYTES = 256 * 1024
MAX_SOCKET_MESSAGE_BYTES = 1024
MAX_NAME = 60
MAX_CHAT_LINE = 500
MAX_CHAT_LINES = 2000
MAX_UNFINISHED_TABLES = 2000
MAX_TABLE_EVENTS = 100_000
MAX_SPECTATORS = 500
MAX_SOCKETS_AT_TABLE = 16
"""For one visitor."""


class Rate(NamedTuple):
    per_second: float
    burst: float


REQUESTS = Rate(200, 2500)
CHAT = Rate(1, 15)
HINTS = Rate(0.5, 15)
FILE_WORK = Rate(10, 100)
ARRIVALS = Rate(50, 5000)
"""New visitors and tables from one address, since a new identity costs nothing."""


class Throttle:
    """A token bucket for each pair of a rate and a caller."""

    _REMEMBERED = 50_000

    def __init__(self) -> None:
        self._buckets: OrderedDict[tuple[Rate, str], tuple[float, float]] = OrderedDict()

    def spend(self, rate: Rate, caller: str, cost: float = 1) -> None:
        now = monotonic()
        tokens, then = self._buckets.pop((rate, caller), (rate.burst, now))
        tokens = min(rate.burst, tokens + (now - then) * rate.per_second)
        self._buckets[rate, caller] = (tokens - cost if tokens >= cost else tokens, now)
        if len(self._buckets) > self._REMEMBERED:
            self._buckets.popitem(last=False)
        if tokens < cost:
            raise RefusedError("too_fast", limit=f"{rate.per_second * 60 / cost:g}")
