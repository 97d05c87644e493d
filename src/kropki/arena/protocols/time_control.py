"""Time management: the players' clocks, and how much of one a move may use."""

from typing import NamedTuple

DEFAULT_SECONDS = 1.0
MAX_CLOCK_SECONDS = 60
"""For one move, however much time is left. The dots-game program waits only 100 seconds."""
MIN_MOVES_LEFT = 20
USED_SHARE, LAG_SECONDS = 0.9, 0.2
"""A safety margin for the search's last batch, and for the reply to reach the client."""


class Clock(NamedTuple):
    """What a player has left, in seconds."""

    main: float
    per_move: float
    """Spent before the main time, and not saved up."""

    def seconds_for_move(self, free_points: int) -> float:
        # A player gets every other point, and games end with about half of the sheet free.
        share = self.per_move + self.main / max(MIN_MOVES_LEFT, free_points / 4)
        safe = self.per_move + self.main - LAG_SECONDS
        return max(0, min(USED_SHARE * share, safe, MAX_CLOCK_SECONDS))

    def after(self, seconds: float) -> "Clock":
        """The clock once a move has taken so long."""
        return self._replace(main=max(0, self.main - max(0, seconds - self.per_move)))


class GtpClocks:
    """The players' clocks, as `time_settings` and `time_left` tell them.

    KataGoDots gives a main time and a time for each move. Go gives a main time and a period of
    overtime with its number of moves, and then counts moves in the last argument of `time_left`.
    """

    def __init__(self, main: float = 0, period: float = 0, moves: int | None = None) -> None:
        per_move = period / (moves or 1)
        # In Go, a period with no moves in it means that there is no limit.
        unlimited = not (main or period) or (period > 0 and moves == 0)
        self._full = None if unlimited else Clock(main, per_move)
        self._counts_moves = moves is not None
        self._left: dict[int, Clock] = {}

    def of(self, player: int) -> Clock | None:
        return self._left.get(player, self._full)

    def set_left(self, player: int, seconds: float, last_argument: float) -> None:
        if self._full is None:
            return
        if not self._counts_moves:
            self._left[player] = Clock(seconds, last_argument)
        elif last_argument:
            self._left[player] = Clock(0, seconds / max(1, last_argument))
        else:
            self._left[player] = Clock(seconds, self._full.per_move)

    def spend(self, player: int, seconds: float) -> None:
        """Keep the time for a client that does not send `time_left` before each move."""
        if clock := self.of(player):
            self._left[player] = clock.after(seconds)

    def restart(self) -> None:
        self._left.clear()
