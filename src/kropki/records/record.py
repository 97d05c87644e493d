"""A game with its variations and notes, whatever file it came from.

The tree is kept flat, as a list of lines, so that no depth of nesting needs recursion.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

from kropki.rules.messages import Message, MessageCode
from kropki.rules.move import Move
from kropki.rules.referee import Referee
from kropki.rules.settings import Settings

MAX_STEPS = 200_000
_TURNS = ("dot", "lines", "pass", "ground")
Properties = dict[str, list[str]]
"""SGF properties by name, with their values still escaped."""


class Source(NamedTuple):
    """Where a file has a step. A Message for each of 200,000 steps would take too much memory."""

    code: MessageCode
    text: str = ""
    number: int = 0

    def message(self) -> Message:
        return self.code(text=self.text, number=self.number)


@dataclass(slots=True)
class Step:
    """A move with its notes, or notes alone."""

    move: Move | None = None
    comment: str = ""
    clock: float | None = None
    """The seconds that the mover has left."""
    joined: bool = False
    """Written as one move with the step before."""
    implied: bool = False
    """Not written as a move, but following from the file, as an ending does from its result."""
    sgf: Properties = field(default_factory=dict)
    source: Source | None = field(default=None, compare=False)

    @property
    def numbered(self) -> bool:
        """Whether players count this as a move."""
        takes_turn = self.move is not None and self.move.action in _TURNS
        return takes_turn and not self.joined and not self.implied


class Address(NamedTuple):
    """The position after `depth` steps of a line."""

    line: int
    depth: int


@dataclass(slots=True)
class Line:
    start: Address | None
    """Where it leaves an earlier line. The main line has no start."""
    steps: list[Step] = field(default_factory=list)


@dataclass
class Record:
    settings: Settings
    lines: list[Line]
    """The main line first."""
    comment: str = ""
    sgf: Properties = field(default_factory=dict)
    warnings: list[Message] = field(default_factory=list, compare=False)

    @classmethod
    def of(cls, referee: Referee) -> Self:
        return cls(referee.settings, [Line(None, [Step(move) for move in referee.moves])])

    @property
    def main_line(self) -> list[Step]:
        return self.lines[0].steps

    @property
    def end(self) -> Address:
        return Address(0, len(self.main_line))

    def steps_to(self, address: Address) -> list[Step]:
        parts = []
        place: Address | None = address
        while place:
            line = self.lines[place.line]
            parts.append(line.steps[: place.depth])
            place = line.start
        return [step for part in reversed(parts) for step in part]

    def branches(self) -> dict[Address, list[int]]:
        """The lines that start at each position."""
        starting: dict[Address, list[int]] = {}
        for index, line in enumerate(self.lines):
            if line.start:
                starting.setdefault(line.start, []).append(index)
        return starting

    def after_move(self, number: int) -> Address:
        """The main line's position just before its move `number` + 1."""
        depths = [depth for depth, step in enumerate(self.main_line) if step.numbered]
        if not 0 <= number <= len(depths):
            raise IndexError(f"there is no move {number}: the game has {len(depths)} moves")
        return Address(0, depths[number]) if number < len(depths) else self.end

    def following(self, moves: Sequence[Move]) -> Self:
        """This record with `moves` as its main line. Notes stay as far as the two lines agree."""
        depth = shared = 0
        for step in self.main_line:
            if step.move:
                if shared == len(moves) or step.move != moves[shared]:
                    break
                shared += 1
            depth += 1
        if depth == len(self.main_line) and shared == len(moves):
            return self
        record = self.cut(Address(0, depth))
        record.main_line.extend(map(Step, moves[shared:]))
        return record

    def cut(self, address: Address) -> Self:
        """A copy in which a line stops at `address`, without the variations of its later steps."""
        lines: list[Line] = []
        renumbered: dict[int, int] = {}
        for index, line in enumerate(self.lines):
            steps = line.steps[: address.depth if index == address.line else None]
            start = line.start
            if start:
                parent = renumbered.get(start.line)
                if parent is None or start.depth > len(lines[parent].steps) or not steps:
                    continue
                start = Address(parent, start.depth)
            renumbered[index] = len(lines)
            lines.append(Line(start, steps))
        # The file's result belongs to the whole main line, so it goes if that line is cut.
        sgf = {name: values for name, values in self.sgf.items() if name != "RE" or address.line}
        return replace(self, lines=lines, sgf=sgf)


def moves_of(steps: Sequence[Step]) -> Iterator[Move]:
    return (step.move for step in steps if step.move)


def count_moves(steps: Sequence[Step]) -> int:
    return sum(step.numbered for step in steps)
