"""How much one caller may send, and how fast. docs/server.md lists these limits."""

from collections import OrderedDict
from time import monotonic
from typing import NamedTuple

from kropki.app.errors import Refusal, RefusedError

MAX_HEAD_BYTES = 64 * 1024
MAX_PIPELINED_REQUESTS = 16
MAX_BODY_BYTES = 256 * 1024
MAX_SOCKET_MESSAGE_BYTES = 1024
MAX_FILE_SECONDS = 60


class Rate(NamedTuple):
    per_second: float
    burst: float


REQUESTS = Rate(200, 2500)
BYTES_A_REQUEST = 1024
"""A larger body counts as several."""
LARGE_ANSWER = 10
"""How many more requests a list of games or a new socket counts as."""
LISTINGS_A_REQUEST = 5
"""An inbox that holds more counts as several."""
REFEREE_SECONDS = Rate(0.25, 10)
SOCKET_BYTES = Rate(1024, 8192)
"""From one socket, which has only pings to send."""
CHAT = Rate(1, 15)
CHALLENGES = Rate(1 / 180, 6)
"""To one person, from one member or from the guests at one address."""
REMATCHES = Rate(1 / 60, 12)
"""Of one game, asked for by one player. Each is a challenge in the rival's inbox."""
REPORTS = Rate(1 / 20, 30)
"""From one address."""
HINTS = Rate(0.5, 15)
COACHING = Rate(3, 60)
"""Pieces of a review, and other questions for the engine."""
TOURNAMENT_ACTIONS = Rate(2, 300)
ANALYSIS_SECONDS = Rate(0.25, 120)
"""Of live analysis, on a server that other devices can reach."""
FILE_WORK = Rate(10, 100)
BACKUPS = Rate(0.1, 20)
PASSWORDS = Rate(5, 300)
"""Requests from one address that need a password hashed."""
GUESSES = Rate(1 / 30, 8)
"""Wrong passwords for one account, from one address or one browser that it knows."""
STRANGERS_GUESSES = Rate(1 / 10, 40)
"""Wrong passwords for one account, from all the browsers that it does not know."""
BOT_CHANGES = Rate(1 / 20, 30)
"""New bots and tokens of one member."""
ARRIVALS = Rate(50, 5000)
"""New visitors and tables from one address, since a new identity costs nothing."""


class Throttle:
    """A token bucket for each pair of a rate and a caller."""

    _REMEMBERED = 50_000

    def __init__(self) -> None:
        self._buckets: OrderedDict[tuple[Rate, str], tuple[float, float]] = OrderedDict()

    def spend(self, rate: Rate, caller: str, cost: float = 1) -> None:
        if self.charge(rate, caller, cost) < 0:
            self.charge(rate, caller, -cost)
            raise RefusedError(Refusal.TOO_FAST, limit=f"{rate.per_second * 60 / cost:.0f}")

    def charge(self, rate: Rate, caller: str, cost: float) -> float:
        """Take tokens, even into debt, and return what is left."""
        now = monotonic()
        tokens, then = self._buckets.pop((rate, caller), (rate.burst, now))
        tokens = min(rate.burst, tokens + (now - then) * rate.per_second) - cost
        self._buckets[rate, caller] = (tokens, now)
        if len(self._buckets) > self._REMEMBERED:
            self._buckets.popitem(last=False)
        return tokens
