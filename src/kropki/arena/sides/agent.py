"""What a match asks of whoever holds a seat."""

from abc import ABC, abstractmethod
from time import process_time

from kropki.rules.move import Move
from kropki.rules.referee import Referee
from kropki.rules.settings import Settings


class Agent(ABC):
    """One seat in one game. `begin` and `choose` may raise ForfeitError or ProtocolError."""

    moves, cpu_seconds = 0, 0.0
    """The moves that it has chosen, and the time that it has used since `begin`, on all threads."""

    def begin(self, settings: Settings) -> None:  # noqa: B027
        """Get ready, off the clock."""

    def set_time(self, seconds: float, timeout: float | None) -> None:  # noqa: B027
        """For the next moves, in a game with a clock. `timeout` can only shorten the usual one."""

    def choose(self, referee: Referee) -> Move:
        """A move for the player on turn. The game is left as it was."""
        start = process_time()
        move = self._think(referee)
        self.cpu_seconds += process_time() - start
        return move

    @abstractmethod
    def _think(self, referee: Referee) -> Move: ...

    def submit(self, move: Move, referee: Referee) -> None:
        referee.play(move)

    def close(self) -> None:  # noqa: B027
        """Release whatever the game needed."""
