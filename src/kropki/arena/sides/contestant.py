"""What a match asks of whoever holds a seat."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from time import process_time

from kropki.rules.move import Move
from kropki.rules.referee import Referee
from kropki.rules.settings import Settings


class Contestant(ABC):
    """One seat in one game. `begin` and `choose` may raise ForfeitError."""

    cpu_seconds = 0.0
    """Used since `begin` returned."""

    def begin(self, settings: Settings) -> None:  # noqa: B027
        """Get ready, off the clock."""

    @abstractmethod
    def choose(self, referee: Referee) -> Move:
        """A move for the player on turn. The game is left as it was."""

    def submit(self, move: Move, referee: Referee) -> None:
        referee.play(move)

    def close(self) -> None:  # noqa: B027
        """Let go of whatever the game needed."""

    @contextmanager
    def _on_the_clock(self) -> Iterator[None]:
        """For thinking that is done in this process, on any number of threads."""
        start = process_time()
        yield
        self.cpu_seconds += process_time() - start
