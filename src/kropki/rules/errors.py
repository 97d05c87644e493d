"""Why settings or a move are refused."""

from kropki.rules.messages import General, Message, MessageCode, MessageError, quoted
from kropki.rules.point import Point


class BadSetting(MessageCode):
    UNKNOWN_RULES = "unknown rules {name}: choose from {choices}"
    RULES_FOR_TWO = "the {rules} rules are for two players"
    OPTION_NOT_ALLOWED = "the {rules} rules do not allow {name}={value}"
    BAD_LINES = "lines must be 'automatic' or 'by-hand', not {value}"
    BAD_KOMI = "komi must be a whole number or a half, from -{limit} to {limit}, not {value}"
    UNKNOWN_OPENING = "unknown opening {name}: choose from {choices}"
    OPENING_FOR_TWO = "the {opening} opening is for two players"
    OPENING_TOO_LARGE = "the {opening} opening needs a sheet of at least {width}×{height}"
    HANDICAP_TOO_LARGE = "the sheet is too small for a handicap of {count}"
    START_DOTS = "start dots: {cause}"
    TAKEN_BY_OPENING = "the opening already has a dot on {point}"
    OUT_OF_RANGE = "{setting} must be a whole number from {low} to {high}, not {value}"


class Setting(MessageCode):
    WIDTH = "the sheet's width"
    HEIGHT = "the sheet's height"
    PLAYERS = "the number of players"
    FIRST_PLAYER = "the first player"
    START_DOT_PLAYER = "the player of a start dot"
    HANDICAP = "a handicap"


class SettingsError(MessageError):
    """No game can be played with these settings."""


def check_range(setting: Setting, value: object, low: int, high: int) -> None:
    if not isinstance(value, int) or isinstance(value, bool) or not low <= value <= high:
        fault = BadSetting.OUT_OF_RANGE(setting=setting(), low=low, high=high, value=quoted(value))
        raise SettingsError(fault)


class Reason(MessageCode):
    """Why a move is illegal."""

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


class IllegalMoveError(MessageError):
    """The rules refuse a move. The game is as it was before."""

    def __init__(
        self,
        reason: Reason,
        point: Point | None = None,
        number: int | None = None,
        height: int | None = None,
    ):
        self.args = reason, point, number, height
        self.reason = reason
        self.point = point
        self.number = number
        self.height = height
        """The sheet's height, from which a point gets the name that the board shows."""

    @property
    def cause(self) -> Message:
        """The reason and the point, without the move's number."""
        name = self.point.name(self.height) if self.point and self.height else self.point
        return self.reason(point=str(name))

    @property
    def message(self) -> Message:
        number = self.number
        return self.cause if number is None else self.cause.at(General.MOVE(number=number))

    def __str__(self) -> str:
        return str(self.message)
