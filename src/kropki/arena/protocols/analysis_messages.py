"""The requests of KataGo's analysis protocol, as far as the dots-game program uses them."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel

from kropki.rules.settings import MAX_SIDE, MIN_SIDE

Side = Annotated[int, Field(ge=MIN_SIDE, le=MAX_SIDE)]
Seconds = Annotated[float, Field(ge=0)]
Count = Annotated[int, Field(ge=1)]
Moves = Annotated[list[tuple[str, str]], Field(fail_fast=True)]
"""Each is a player and a move, in the words of GTP."""


class Message(BaseModel):
    model_config = ConfigDict(
        strict=True, allow_inf_nan=False, alias_generator=to_camel, extra="allow"
    )

    def unknown_fields(self) -> list[str]:
        inner = (value for _, value in self if isinstance(value, Message))
        return [*(self.model_extra or ()), *(name for m in inner for name in m.unknown_fields())]


class Header(Message):
    id: str
    action: str | None = None


class Terminate(Message):
    id: str
    action: Literal["terminate"]
    terminate_id: str


class QueryRules(Message):
    dots: Literal[True] = True
    suicide: bool = True
    dots_capture_empty_base: bool = False
    # These two only describe the start dots, which always come as `initialStones`.
    start_pos: str = "EMPTY"
    start_pos_is_random: bool = False


class TimeControl(Message):
    main_time: Seconds = 0
    per_move_time: Seconds = 0
    main_time_left: Seconds | None = None
    per_move_time_left: Seconds | None = None


class Overrides(Message):
    max_time: Annotated[float, Field(gt=0)] | None = None
    max_visits: Count | None = None
    max_playouts: Count | None = None


class Query(Message):
    id: str
    board_x_size: Side
    board_y_size: Side
    rules: QueryRules = QueryRules()
    komi: float = 0
    initial_stones: Moves = []
    moves: Moves
    player_to_move: str | None = None
    analyze_turns: Annotated[list[int], Field(min_length=1, fail_fast=True)] | None = None
    include_ownership: bool = False
    time_control: TimeControl = TimeControl()
    max_visits: Count | None = None
    override_settings: Overrides = Overrides()
