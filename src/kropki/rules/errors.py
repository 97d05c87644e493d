"""Why the referee says no."""

from enum import Enum

from kropki.rules.point import Point


class SettingsError(ValueError):
    """No game can be played with these settings."""


class Reason(Enum):
    """The causes of a refusal. The page has its own words for each name."""

    NOT_A_POINT = "a point is two whole numbers"
    OFF_SHEET = "{point} is off the sheet"
    TAKEN = "there is already a dot on {point}"
    INSIDE_TERRITORY = "{point} is inside a territory"
    GAME_OVER = "the game is over"
    NOT_YOUR_TURN = "it is another player's turn"
    NO_SUCH_PLAYER = "there is no such player in this game"
    ALREADY_OUT = "that player has already left the game"
    NOTHING_TO_UNDO = "there is no move to undo"
    DOT_NEEDED = "a turn must place a dot"
    STRAY_DOT = "this kind of move places no dot"
    STRAY_CIRCUIT = "this kind of move draws no circuit"
    NO_PASSING = "these rules allow no pass"
    NO_GROUNDING = "these rules have no grounding"
    NO_POOLS = "these rules count no pools"
    NO_VERDICT = "only a record can declare a result"
    LINES_ARE_AUTOMATIC = "lines are drawn automatically in this game"
    CIRCUIT_TOO_SHORT = "a circuit needs at least three dots"
    CIRCUIT_REPEATS = "the circuit passes through {point} twice"
    CIRCUIT_JUMPS = "the circuit jumps to {point}, which is not one step from the dot before"
    CIRCUIT_NO_DOT = "the circuit passes through {point}, where there is no dot"
    CIRCUIT_RIVAL_DOT = "the circuit passes through a rival's dot on {point}"
    CIRCUIT_DEAD_DOT = "the circuit passes through {point}, which is enclosed and out of play"
    CIRCUIT_CROSSES_ITSELF = "the circuit crosses itself next to {point}"
    CIRCUIT_CROSSES_LINE = "the circuit crosses a drawn line next to {point}"
    RING_CAPTURES_NOTHING = "the ring through {point} holds no live dot of the rival"
    RING_OVERLAPS = (
        "the ring contains an older one and shares more than one dot with it, at {point}"
    )
    POOLS_OVERLAP = "two pools overlap next to {point}"


class IllegalMoveError(ValueError):
    """The rules refuse a move. The game is as it was before."""

    def __init__(
        self,
        reason: Reason,
        point: Point | None = None,
        number: int | None = None,
        height: int | None = None,
    ):
        super().__init__(reason, point, number, height)
        self.reason = reason
        self.point = point
        self.number = number
        self.height = height
        """The sheet's height, from which a point gets the name that the board shows."""

    @property
    def cause(self) -> str:
        """The reason in words, without the move's number."""
        name = self.point.name(self.height) if self.point and self.height else self.point
        return self.reason.value.format(point=name)

    def __str__(self) -> str:
        return self.cause if self.number is None else f"move {self.number}: {self.cause}"
