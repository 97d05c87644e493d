"""A player's costliest moves as puzzles: which ones to set, and the verdict on an answer."""

import hashlib
import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from statistics import fmean

from kropki.coach.comparing import Analyser, Effort, evaluate, legal_line
from kropki.coach.main_line import MainLine
from kropki.coach.reasons import explain
from kropki.coach.review import MIN_MISTAKE, costliest
from kropki.coach.what_if import with_circuits
from kropki.records.native import Json, move_data
from kropki.records.record import Record
from kropki.rules.move import Move
from kropki.rules.point import Point
from kropki.rules.referee import Referee

MAX_PUZZLES_PER_PLAYER = 3
TOLERATED_SHARE = 1 / 4
"""An answer that loses only this share of the played move's loss is still right."""
SEEDS = (1, 2)
PLAYOUT_POINTS, MIN_PLAYOUTS, MAX_PLAYOUTS = 250_000, 50, 800
"""A search gets PLAYOUT_POINTS divided by the points of the sheet, from MIN to MAX playouts."""


def new_puzzles(
    record: Record, state: Json, seats: Iterable[int], known: Sequence[Json]
) -> dict[int, Json]:
    """The puzzles of a finished review by their depths, without repeats of the `known` ones.

    A puzzle repeats another if it has the same position, or the same answer in the same game.
    """
    positions = places(record)
    chosen: list[Json] = []
    for seat in sorted(set(seats)):
        by_answer: dict[Point, Json] = {}
        for move in costliest(state, seat, len(state["moves"])):
            if move["best"] and move["depth"] in positions:
                by_answer.setdefault(Point(*move["best"]), move)
        chosen += list(by_answer.values())[:MAX_PUZZLES_PER_PLAYER]
    # Repeats are dropped only now, or each review of a game would add its next three mistakes.
    in_this_game = {place["position"] for place in positions.values()}
    related = [puzzle for puzzle in known if puzzle.get("position") in in_this_game]
    puzzles = {}
    for move in chosen:
        puzzle = {field: move[field] for field in ("number", "move", "best", "loss")}
        puzzle |= positions[move["depth"]]
        if not any(
            other["position"] == puzzle["position"] or other["best"] == puzzle["best"]
            for other in related
        ):
            related.append(puzzle)
            puzzles[move["depth"]] = puzzle
    return puzzles


def places(record: Record) -> dict[int, Json]:
    """For each turn, by its depth: its `player`, and a digest of the `position` before it."""
    line, found = MainLine(record), {}
    for turn in line.turns:
        with line.before(turn) as referee:
            rules, sheet = referee.rules, referee.sheet
            settings = f"{rules.name} {rules.scoring} {rules.by_hand} {sheet.width} {referee.turn}"
            digest = hashlib.sha256(settings.encode() + sheet.dots + sheet.held).hexdigest()[:16]
            found[turn.depth] = {"player": referee.turn, "position": digest}
    return found


def judge(analyse: Analyser, record: Record, depth: int, puzzle: Json, point: Point) -> Json:
    """Whether a dot is `good` in place of the move at `depth`. If not: `loss`, `reason`, `line`.

    The review's better move is always good, and the played one never. Any other is measured
    against those two by searches of fixed seeds and length, so that its verdict never changes.
    """
    line = MainLine(record)
    turn = next(turn for turn in line.turns if turn.depth == depth)
    with line.before(turn) as referee:
        tried, best = (_dot(referee, dot) for dot in (point, Point(*puzzle["best"])))
        verdict = {"good": True, "move": move_data(tried)}
        if tried.point == best.point:
            return verdict
        was_played = tried.point == turn.move.point
        lead, continuation = _expected(analyse, referee, turn.move if was_played else tried)
        if was_played:
            tried, loss = turn.move, puzzle["loss"]
        else:
            with_best, _ = _expected(analyse, referee, best)
            loss = with_best - lead
            if loss <= 0 or _is_small(loss, with_best - _expected(analyse, referee, turn.move)[0]):
                return verdict
        return {
            "good": False,
            "move": move_data(tried),
            "loss": max(round(loss, 1), 0.1),
            "reason": explain(referee, tried, best),
            "line": list(map(move_data, legal_line(referee, tried, continuation)[1:])),
        }


def _is_small(loss: float, played_loss: float) -> bool:
    return loss < played_loss and loss < max(MIN_MISTAKE, played_loss * TOLERATED_SHARE)


def _dot(referee: Referee, point: Point) -> Move:
    move = with_circuits(referee, point)
    # Where there are pools, drawing a ring too soon costs points, which is no fault of the dot.
    return replace(move, circuits=()) if referee.rules.pools else move


def _expected(analyse: Analyser, referee: Referee, move: Move) -> tuple[float, Sequence[Point]]:
    """The mover's lead after a move, and the principal variation that follows it."""
    points = referee.settings.width * referee.settings.height
    effort = Effort(math.inf, min(max(PLAYOUT_POINTS // points, MIN_PLAYOUTS), MAX_PLAYOUTS))
    evaluations = [evaluate(analyse, referee, move, effort, seed) for seed in SEEDS]
    return fmean(found.lead for found in evaluations), evaluations[0].principal_variation
