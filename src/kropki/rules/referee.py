"""The referee of every game: whose turn it is, what is legal, and when it is over."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from dataclasses import replace
from typing import NamedTuple, Self

from kropki.rules import paper, pockets
from kropki.rules.circuits import check_capturing, check_simple, closed_chain, draw_as_written
from kropki.rules.errors import BadSetting, IllegalMoveError, Reason, SettingsError
from kropki.rules.grounding import captures_after_grounding
from kropki.rules.move import Move
from kropki.rules.outcome import Ending, Outcome, best_players
from kropki.rules.point import Circuit, Point
from kropki.rules.polygon import draw
from kropki.rules.pools import check_pools, count_pools
from kropki.rules.settings import Settings
from kropki.rules.sheet import Checkpoint, Sheet
from kropki.rules.suggestions import suggest


class _Snapshot(NamedTuple):
    """What undo restores."""

    sheet: Checkpoint
    turn: int
    out: frozenset[int]
    outcome: Outcome | None


class Referee:
    """A game in progress. `play` judges a new move, and `replay` one from a record."""

    def __init__(self, settings: Settings, moves: Iterable[Move] = ()) -> None:
        self.settings = settings
        self.rules = settings.rules
        self.sheet = Sheet(settings.width, settings.height, settings.players)
        self.moves: list[Move] = []
        self.turn = settings.first
        self.out: frozenset[int] = frozenset()
        """The players who resigned or ran out of time."""
        self.outcome: Outcome | None = None
        self._history: list[_Snapshot] = []
        self._set_up()
        for move in moves:
            self.replay(move)

    @property
    def area(self) -> list[float]:
        return [halves / 2 for halves in self.sheet.halves]

    @property
    def scores(self) -> list[float]:
        if self.outcome:
            return list(self.outcome.scores)
        return self._with_komi(self.area if self.rules.scoring == "area" else self.sheet.captured)

    def copy(self) -> Self:
        twin = copy(self)
        twin.sheet, twin.moves, twin._history = self.sheet.copy(), self.moves[:], self._history[:]
        return twin

    def play(self, move: Move) -> Move:
        """Play a move by the full rules, and return it as the history keeps it."""
        return self._attempt(move, as_written=False)

    def replay(self, move: Move) -> Move:
        """Play a move of a record, which may give the turn to any player who is still in.

        The sites' tournament records are taken as written: a ring belongs to the colour of its
        dots, pools may overlap, and rings or a result may follow the last point.
        """
        return self._attempt(move, as_written=True)

    def undo(self) -> Move:
        if not self.moves:
            raise IllegalMoveError(Reason.NOTHING_TO_UNDO)
        self._restore(self._history.pop())
        return self.moves.pop()

    @contextmanager
    def trying(self, point: Point, circuits: Iterable[Circuit]) -> Iterator[None]:
        """Inside the `with` block, the sheet has the dot and circuits of an unfinished turn."""
        if self.outcome:
            raise self.sheet.refusal(Reason.GAME_OVER, point)
        before = self.sheet.checkpoint()
        try:
            self._place(point, self.turn)
            for circuit in circuits:
                self._draw(circuit, self.turn)
            yield
        finally:
            self.sheet.roll_back(before)

    def captures_so_far(self) -> list[tuple[int, ...]]:
        """The captures before each move."""
        return [before.sheet.captured for before in self._history]

    def _set_up(self) -> None:
        sheet, automatic = self.sheet, not self.rules.by_hand
        for player, point in self.settings.setup:
            cell = sheet.cell(point)
            # Earlier start dots may already enclose this one.
            if sheet.contains(point) and sheet.held[cell] and not sheet.dots[cell]:
                sheet.put_held_dot(cell, player + 1)
                continue
            try:
                sheet.put_dot(self._free_cell(point), player + 1)
            except IllegalMoveError as error:
                raise SettingsError(BadSetting.START_DOTS(cause=error.cause)) from None
            if automatic and not self.rules.tournament:
                paper.enclose_around(sheet, cell)
        if automatic and self.rules.tournament:
            # Start dots have no order, so captures wait until all of them stand.
            for _, point in self.settings.setup:
                if sheet.is_live(sheet.cell(point)):
                    pockets.capture_if_trapped(sheet, sheet.cell(point))
        if not sheet.free:
            self._end("full")

    def _attempt(self, move: Move, *, as_written: bool) -> Move:
        before = _Snapshot(self.sheet.checkpoint(), self.turn, self.out, self.outcome)
        try:
            move = self._apply(move, as_written=as_written)
        except IllegalMoveError as error:
            self._restore(before)
            number = len(self.moves) + 1
            raise IllegalMoveError(error.reason, error.point, number, self.sheet.height) from None
        self._history.append(before)
        self.moves.append(move)
        return move

    def _restore(self, before: _Snapshot) -> None:
        self.sheet.roll_back(before.sheet)
        self.turn, self.out, self.outcome = before.turn, before.out, before.outcome

    def _apply(self, move: Move, *, as_written: bool) -> Move:
        lenient = as_written and self.rules.tournament
        self._check_form(move, lenient=lenient)
        if move.action == "finish":
            if not lenient:
                check_pools(self.sheet, move.circuits)
            return self._finish(move.circuits)
        if move.action == "verdict":
            everyone = tuple(range(self.settings.players))
            winners = everyone if move.player is None else (move.player,)
            self.outcome = Outcome("verdict", tuple(self.scores), winners)
            return move
        player = self.turn if move.player is None else move.player
        if move.player is None:
            move = Move(move.point, move.circuits, move.action, player)
        if move.action in ("resign", "timeout"):
            self._leave(player, move.action)
        elif player != self.turn and (not as_written or player in self.out):
            raise self.sheet.refusal(Reason.NOT_YOUR_TURN, move.point)
        elif move.action == "ground":
            self._end("ground", captures_after_grounding(self.sheet, player))
        elif move.action == "pass":
            self._pass(player)
        else:
            move = self._take_turn(move, player, lenient=lenient)
        return move

    def _check_form(self, move: Move, *, lenient: bool) -> None:
        """Refuse a kind of move that has no place in this game, or at this stage of it."""
        rules, action = self.rules, move.action
        ended_itself = self.outcome is not None and self.outcome.ending in ("full", "passes")
        if self.outcome and not (lenient and ended_itself and action != "dot"):
            reason = Reason.GAME_OVER
        elif move.player is not None and not 0 <= move.player < self.settings.players:
            reason = Reason.NO_SUCH_PLAYER
        elif (action == "dot" and move.point is None) or (action == "lines" and not lenient):
            reason = Reason.DOT_NEEDED
        elif action != "dot" and move.point is not None:
            reason = Reason.STRAY_DOT
        elif action == "pass" and not rules.passing:
            reason = Reason.NO_PASSING
        elif action == "ground" and not rules.grounding:
            reason = Reason.NO_GROUNDING
        elif action == "verdict" and not lenient:
            reason = Reason.NO_VERDICT
        elif move.circuits and action == "finish" and not rules.pools:
            reason = Reason.NO_POOLS
        elif move.circuits and action not in ("dot", "lines", "finish"):
            reason = Reason.STRAY_CIRCUIT
        elif move.circuits and not rules.by_hand:
            reason = Reason.LINES_ARE_AUTOMATIC
        else:
            return
        raise self.sheet.refusal(reason, move.point)

    def _take_turn(self, move: Move, player: int, *, lenient: bool) -> Move:
        sheet = self.sheet
        captured_before = sheet.captured[player]
        if move.point is not None:
            self._place(move.point, player)
        if lenient:
            draw_as_written(sheet, move.circuits)
        elif self.rules.by_hand:
            move = self._draw_circuits(move, player)
        earned_turn = self.rules.extra_turn and sheet.captured[player] > captured_before
        self.turn = player if earned_turn else self._next_after(player)
        if not sheet.free:
            self._end("full")
        return move

    def _free_cell(self, point: Point) -> int:
        if not self.sheet.contains(point):
            raise self.sheet.refusal(Reason.OFF_SHEET, point)
        cell = self.sheet.cell(point)
        if self.sheet.dots[cell]:
            raise self.sheet.refusal(Reason.TAKEN, point)
        if self.sheet.held[cell]:
            raise self.sheet.refusal(Reason.INSIDE_TERRITORY, point)
        return cell

    def _place(self, point: Point, player: int) -> None:
        cell = self._free_cell(point)
        self.sheet.put_dot(cell, player + 1)
        if not self.rules.by_hand:
            enclose = pockets.capture_around if self.rules.tournament else paper.enclose_around
            enclose(self.sheet, cell)

    def _draw_circuits(self, move: Move, player: int) -> Move:
        sheet, tournament = self.sheet, self.rules.tournament
        for done, circuit in enumerate(move.circuits):
            if tournament and not sheet.free and sheet.owner_of(circuit) == 1 - player:
                # A move copied from a finished game ends with the rival's rings, drawn again below.
                move = replace(move, circuits=move.circuits[:done])
                break
            self._draw(circuit, player)
        return self._draw_last_rings(move, 1 - player) if tournament and not sheet.free else move

    def _draw(self, circuit: Circuit, player: int) -> None:
        ring = closed_chain(self.sheet, circuit, player + 1)
        check_simple(self.sheet, ring)
        if self.rules.tournament:
            check_capturing(self.sheet, ring)
        draw(self.sheet, ring)

    def _draw_last_rings(self, move: Move, rival: int) -> Move:
        """When the sheet fills, the rival gets no more turns, so their rings are drawn for them."""
        rings = suggest(self.sheet, self.rules, rival)
        for ring in rings:
            draw(self.sheet, ring)
        return replace(move, circuits=(*move.circuits, *map(self.sheet.circuit, rings)))

    def _pass(self, player: int) -> None:
        self.turn = self._next_after(player)
        if self.moves and self.moves[-1].action == "pass":
            self._end("passes")

    def _leave(self, player: int, ending: Ending) -> None:
        if player in self.out:
            raise IllegalMoveError(Reason.ALREADY_OUT)
        self.out |= {player}
        if player == self.turn:
            self.turn = self._next_after(player)
        if len(self.out) == self.settings.players - 1:
            self._end(ending)

    def _finish(self, pools: tuple[Circuit, ...]) -> Move:
        counted = count_pools(self.sheet, pools, self.turn).scores if pools else None
        self._end("finish", counted)
        return Move(None, tuple(sorted(pools, key=self.sheet.owner_of)), "finish")

    def _next_after(self, player: int) -> int:
        while (player := (player + 1) % self.settings.players) in self.out:
            pass
        return player

    def _end(self, ending: Ending, counted: Sequence[float] | None = None) -> None:
        # A record may end a game twice, and `scores` would repeat those of the first ending.
        self.outcome = None
        scores = self.scores if counted is None else self._with_komi(counted)
        self.outcome = Outcome(ending, tuple(scores), best_players(scores, self.out))

    def _with_komi(self, points: Sequence[float]) -> list[float]:
        return [points[0], points[1] + self.rules.komi, *points[2:]]
