"""Answering one query of the analysis protocol: its position, its limits and its searches."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import chain
from time import monotonic

from kropki.arena.errors import ProtocolError
from kropki.arena.plan import MAX_EFFORT, MAX_SECONDS
from kropki.arena.protocols import notation
from kropki.arena.protocols.analysis_messages import Query, TimeControl
from kropki.arena.protocols.katago_game import KataGoGame, Variant
from kropki.arena.protocols.katago_report import final_report, report
from kropki.arena.protocols.time_control import DEFAULT_SECONDS, Clock
from kropki.engine.player import Player
from kropki.records.native import Json
from kropki.rules.errors import IllegalMoveError, SettingsError
from kropki.rules.move import Move
from kropki.rules.referee import Referee
from kropki.rules.ruleset import rules_named
from kropki.rules.settings import new_settings


class FieldError(Exception):
    """A fault in one field of a query."""

    def __init__(self, field: str, reason: str) -> None:
        super().__init__(reason)
        self.field = field


def replies_to(
    query: Query, player: Player, stop: threading.Event, arrived: float
) -> Iterator[Json]:
    """One reply for each turn. A FieldError comes before any of them."""
    game, moves = _read_game(query)
    referee, named = game.referee, query.player_to_move
    with _reading("playerToMove"):
        if (mover := None if named is None else notation.read_player(named)) not in (None, 0, 1):
            raise ProtocolError("the players are P1 and P2")
    turns = sorted(set(query.analyze_turns or [len(moves)]))
    if turns[0] < 0 or turns[-1] > len(moves):
        raise FieldError("analyzeTurns", f"a turn must be from 0 to {len(moves)}")
    while len(referee.moves) > turns[0]:
        referee.undo()
    for turn in turns:
        game.play(moves[len(referee.moves) : turn])
        # Colours need not alternate, so the game's next move tells best whose turn it was.
        candidates = (mover, moves[turn].player if turn < len(moves) else None, referee.turn)
        referee.turn = next(candidate for candidate in candidates if candidate is not None)
        if stop.is_set():
            result: Json = {"noResults": True}
        elif referee.outcome:
            result = final_report(referee, with_ownership=query.include_ownership)
        else:
            seconds, effort = _limits(query, referee, waited=monotonic() - arrived)
            analysis = player.analyse(referee, seconds, effort=effort, stop=stop)
            result = report(game, analysis, with_ownership=query.include_ownership)
        yield {"id": query.id, "isDuringSearch": False, "turnNumber": turn} | result
        arrived = monotonic()


def _read_game(query: Query) -> tuple[KataGoGame, list[Move]]:
    """The game after all of its moves, and those moves."""
    game, height = KataGoGame(), query.board_y_size
    game.variant = Variant(query.rules.suicide, query.rules.dots_capture_empty_base)
    with _reading("komi"):
        settings = new_settings(
            query.board_x_size, height, rules_named("sport", komi=query.komi), 2
        )
    with _reading("initialStones"):
        setup = notation.read_start_dots([*chain(*query.initial_stones)], height)
        game.referee = Referee(replace(settings, setup=setup))
    with _reading("moves"):
        moves = notation.read_moves([*chain(*query.moves)], height)
        game.play(moves)
    return game, moves


@contextmanager
def _reading(field: str) -> Iterator[None]:
    try:
        yield
    except (ProtocolError, SettingsError, IllegalMoveError) as error:
        raise FieldError(field, str(error)) from None


def _limits(query: Query, referee: Referee, waited: float) -> tuple[float, int | None]:
    """The seconds and playouts for a search. The first limit reached ends it."""
    overrides = query.override_settings
    counts = [n for n in (query.max_visits, overrides.max_visits, overrides.max_playouts) if n]
    times = [overrides.max_time] if overrides.max_time else []
    if clock := _clock(query.time_control):
        # The client's clock has been running while the query waited for its turn.
        times.append(max(0, clock.seconds_for_move(referee.sheet.free) - waited))
    seconds = min(*times, MAX_SECONDS) if times else MAX_SECONDS if counts else DEFAULT_SECONDS
    return seconds, min(*counts, MAX_EFFORT) if counts else None


def _clock(control: TimeControl) -> Clock | None:
    main, per_move = control.main_time_left, control.per_move_time_left
    clock = Clock(
        control.main_time if main is None else main,
        control.per_move_time if per_move is None else per_move,
    )
    return clock if any((control.main_time, control.per_move_time, *clock)) else None
