"""The review of a game: a quick look at every move, then closer and closer looks at suspects.

The work comes in short pieces. All that is known between them is in a state of plain JSON, so
that it can be shown, stored, and carried on by another process.
"""

import math
from copy import deepcopy
from time import perf_counter
from typing import Any, NamedTuple

from kropki.coach.comparing import Analyser, Comparison, Effort, compare
from kropki.coach.losses import beyond_noise, charges, fall_around, noise_of
from kropki.coach.reasons import explain
from kropki.coach.walking import Turn, Walk
from kropki.engine.analysis import Analysis
from kropki.records.native import move_data
from kropki.records.record import Record
from kropki.rules.move import Move
from kropki.rules.referee import Referee

Json = dict[str, Any]


class _Round(NamedTuple):
    part: float
    """Of all the moves, how many get this look."""
    least: int
    """But so many of each player's, if they are suspect at all."""
    effort: float
    """For each search, as a share of the effort a move."""


ROUNDS = (_Round(1, 0, 0.2), _Round(1 / 5, 4, 0.6), _Round(1 / 20, 2, 2))
GAME_SECONDS, LEAST_SECONDS, MOST_SECONDS = 40, 0.1, 0.3
"""By default a game takes about the first, within the other two for each move."""
LEAST_MISTAKE = 1.0


def advance(
    analyse: Analyser,
    record: Record,
    state: Json | None,
    budget: float,
    seconds: float | None = None,
    *,
    effort: int | None = None,
) -> Json:
    """Review the main line for about `budget` seconds more, and at least one move.

    Each move gets `seconds` on average or else, for a result that repeats, `effort` playouts.
    """
    deadline = perf_counter() + budget
    if seconds is not None and not 0 < seconds < math.inf:
        raise ValueError(f"seconds must be above 0, not {seconds!r:.40}")
    walk = Walk(record)
    if seconds is None:
        seconds = min(max(GAME_SECONDS / max(1, len(walk.turns)), LEAST_SECONDS), MOST_SECONDS)
    review = _Review(analyse, walk, state, Effort(math.inf if effort else seconds, effort))
    while review.look() and perf_counter() < deadline:
        pass
    return review.state()


def costliest(state: Json, player: int | None = None, count: int = 5) -> list[Json]:
    """The moves that lost a point or more, worst first."""
    mistakes = [
        move
        for move in state["moves"]
        if move["loss"] >= LEAST_MISTAKE and player in (None, move["player"])
    ]
    return sorted(mistakes, key=lambda move: -move["loss"])[:count]


class _Review:
    def __init__(self, analyse: Analyser, walk: Walk, state: Json | None, effort: Effort) -> None:
        self._analyse, self._walk, self._effort = analyse, walk, effort
        state = deepcopy(state or {})
        self._moves: list[Json] = state.get("moves", [])
        self._looks: list[Json] = state.get("looks", [])
        """For each move: the last `round` that saw it, its `cost`, `difference` and `noise`."""
        self._errors: list[float] = state.get("errors", [])
        self._left: list[list[int]] = state.get("left") or self._plan()
        """For each round, the looks that each player has yet to get."""
        self._ahead: tuple[Turn, int, Analysis | None] | None = None

    def state(self) -> Json:
        losses = charges(self._moves, [look["cost"] for look in self._looks])
        for move, loss in zip(self._moves, losses, strict=True):
            move["loss"] = round(loss, 1)
        done = self._next() is None
        return {
            "done": done,
            "progress": 1.0 if done else round(1 - _work(self._left) / _work(self._plan()), 3),
            "moves": self._moves,
            "looks": self._looks,
            "errors": self._errors,
            "left": self._left,
        }

    def look(self) -> bool:
        """Take the next look, if there is one."""
        if (chosen := self._next()) is None:
            return False
        index, stage = chosen
        turn = self._walk.turns[index]
        with self._walk.before(turn) as referee:
            self._left[stage][referee.turn] -= 1
            move, look = self._assess(referee, turn, index, stage)
        self._moves[index : index + 1], self._looks[index : index + 1] = [move], [look]
        return True

    def _plan(self) -> list[list[int]]:
        players = [turn.move.player for turn in self._walk.turns]
        counts = [players.count(player) for player in range(self._walk.players)]
        return [
            [min(count, max(stage.least, math.ceil(count * stage.part))) for count in counts]
            for stage in ROUNDS
        ]

    def _next(self) -> tuple[int, int] | None:
        """The move to look at, and in which round."""
        if len(self._moves) < len(self._walk.turns):
            return len(self._moves), 0
        suspicions = self._suspicions()
        for stage, left in enumerate(self._left):
            suspects = [
                index
                for index, move in enumerate(self._moves)
                if left[move["player"]]
                and self._looks[index]["round"] < stage
                and suspicions[index] >= LEAST_MISTAKE / 2
            ]
            if suspects:
                return max(suspects, key=suspicions.__getitem__), stage
            left[:] = [0] * len(left)
        return None

    def _suspicions(self) -> list[float]:
        differences = charges(self._moves, [look["difference"] for look in self._looks])
        return [
            max(difference, (difference + fall_around(self._moves, index)) / 2)
            for index, difference in enumerate(differences)
        ]

    def _assess(self, referee: Referee, turn: Turn, index: int, stage: int) -> tuple[Json, Json]:
        move: Json = {
            "number": turn.number,
            "depth": turn.depth,
            "player": referee.turn,
            "move": _pair(turn.move),
            "best": None,
            "loss": 0,
            "line": [],
            "scores": referee.scores,
            "reason": None,
        }
        look: Json = {"round": stage, "cost": 0, "difference": 0, "noise": 0}
        if referee.outcome:
            return move, look
        found = self._compare(referee, turn, index, stage)
        move["scores"] = [round(score, 1) for score in found.scores]
        if found.best is None or not _is_open_to_blame(referee, turn.move):
            return move, look
        move["best"], move["line"] = _pair(found.best), list(map(move_data, found.line))
        if not stage and found.best.point != turn.move.point:
            self._errors.append(round(found.lead_before - found.lead_with_best, 1))
        look["noise"] = self._looks[index]["noise"] if stage else noise_of(self._errors)
        noise = look["noise"] * math.sqrt(ROUNDS[0].effort / ROUNDS[stage].effort)
        look["cost"] = round(beyond_noise(found.difference, noise), 2)
        look["difference"] = round(max(0, found.difference), 2)
        if stage and look["cost"] >= LEAST_MISTAKE:
            move["reason"] = explain(referee, turn.move, found.best)
        return move, look

    def _compare(self, referee: Referee, turn: Turn, index: int, stage: int) -> Comparison:
        before = None
        if self._ahead and not stage:
            last, on_turn, analysis = self._ahead
            before = analysis if (last.played + 1, on_turn) == (turn.played, referee.turn) else None
        effort = self._effort.times(ROUNDS[stage].effort)
        seed = 2 * (index * len(ROUNDS) + stage)
        found = compare(self._analyse, referee, turn.move, effort, seed, before)
        self._ahead = (turn, found.next_player, found.next_analysis)
        return found


def _is_open_to_blame(referee: Referee, move: Move) -> bool:
    """Grounding gives up points on purpose, so it is a mistake only if it loses the game."""
    if move.action != "ground":
        return move.action != "lines"
    referee.replay(move)
    outcome = referee.outcome
    referee.undo()
    return outcome is not None and move.player not in outcome.winners


def _work(looks: list[list[int]]) -> float:
    """A first look takes two searches, and a later one three."""
    return sum(
        sum(counts) * stage.effort * (3 if number else 2)
        for number, (stage, counts) in enumerate(zip(ROUNDS, looks, strict=True))
    )


def _pair(move: Move) -> list[int] | None:
    return list(move.point) if move.point else None
