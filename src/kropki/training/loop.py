"""A round of training: self-play, learning, a gate match, and promotion if the candidate wins."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from random import Random
from time import process_time

import numpy as np

from kropki.arena.match import play_match
from kropki.arena.plan import Plan
from kropki.arena.workers import Workers
from kropki.engine.eval.network_weights import Weights, read_weights
from kropki.engine.eval.shape import deepened
from kropki.records.files import write_whole
from kropki.training.batches import plan_batches, play_batch
from kropki.training.folder import TrainingFolder
from kropki.training.learner import fit
from kropki.training.plot import plot_strength
from kropki.training.state import Ledger, Round

REUSE = 5
"""How often an example is taught, on average."""
MOST_POINTS = 50_000_000
"""Bounds the examples in memory to about 1.4 GB, and twice that while they are being sorted."""
FIRST_RATE, LEAST_RATE, GAMES_TO_HALF_RATE = 0.01, 0.0008, 2000
GATE_EFFORT, GATE_SIZE, GATE_SHARE = 12, 13, 0.5


class Run:
    def __init__(
        self, folder: TrainingFolder, ledger: Ledger, progress: Callable[[str], None]
    ) -> None:
        self._folder, self.ledger, self._progress = folder, ledger, progress

    def play_round(self, workers: Workers) -> None:
        """Whatever a killed run has left of the round is kept."""
        if not self._folder.weights(self._number).exists():
            self._play_games(workers)
            self._learn()
        self.ledger.rounds.append(self._gate(workers))
        self._folder.write_ledger(self.ledger)
        self.tidy()

    def tidy(self) -> None:
        """Bring what follows from the ledger up to date."""
        folder = self._folder
        folder.publish(self.ledger.best)
        folder.forget_games(self.ledger.oldest_lesson)
        folder.forget_gate(self._number - 1)
        write_whole(folder.plot, plot_strength(self.ledger, self.weights(0).core_seconds))

    def weights(self, number: int) -> Weights:
        return read_weights(self._folder.weights(number), self.ledger.recipe.rules)

    @property
    def _number(self) -> int:
        return len(self.ledger.rounds) + 1

    def _say(self, line: str) -> None:
        self._progress(f"Round {self._number}: {line}")

    def _seed(self, purpose: str) -> str:
        """The starting weights count, so that a run from its own result plays new games."""
        return f"{self.ledger.recipe.seed} {self.weights(0).games} {self._number} {purpose}"

    def _play_games(self, workers: Workers) -> None:
        ledger, recipe, number = self.ledger, self.ledger.recipe, self._number
        # An untrained network starts on the smallest sheets, and from the classic engine's games.
        sizes = recipe.sizes[: 2 + (number - 1) // 2] if ledger.is_fresh else recipe.sizes
        weights = None if ledger.is_fresh and not ledger.best else self.weights(ledger.best)
        batches = plan_batches(list(sizes), recipe.games, self._seed("games"))
        missing = [batch for batch in batches if not self._folder.has_batch(number, batch)]
        played = recipe.games - sum(batch.games for batch in missing)
        kind = "self-play" if weights else "classic"
        self._say(f"{played} of {recipe.games} {kind} games")
        for harvest in workers.run(partial(play_batch, recipe.rules, weights), missing):
            self._folder.write_harvest(number, harvest)
            played += harvest.games
            self._say(f"{played} of {recipe.games} {kind} games")

    def _learn(self) -> None:
        """From the last candidate, promoted or not, so that no lesson is thrown away."""
        started, number, rounds = process_time(), self._number, self.ledger.rounds
        last = self.weights(number - 1)
        games, seconds = last.games, rounds[-1].core_seconds if rounds else last.core_seconds
        points = 0
        for harvest in self._folder.harvests(number):
            games, seconds = games + harvest.games, seconds + harvest.core_seconds
            points += harvest.examples["planes"].size
        lessons = range(self.ledger.oldest_lesson, number + 1)
        shelves = self._folder.shelves(lessons, MOST_POINTS)
        rate = max(LEAST_RATE, FIRST_RATE / (1 + last.games / GAMES_TO_HALF_RATE))
        random = np.random.default_rng(Random(self._seed("learning")).getrandbits(63))
        parameters = deepened(last.parameters, self.ledger.recipe.blocks, number)
        if shelves:
            parameters = fit(parameters, shelves, REUSE * points, rate, random, self._say)
        seconds += process_time() - started
        candidate = replace(last, parameters=parameters, games=games, core_seconds=seconds)
        self._folder.write_weights(number, candidate)

    def _gate(self, workers: Workers) -> Round:
        folder, recipe, best = self._folder, self.ledger.recipe, self.ledger.best
        size = min(recipe.sizes, key=lambda size: abs(size - GATE_SIZE))
        plan = Plan(
            (f"learned:round {self._number}", f"learned:round {best}"),
            size,
            size,
            recipe.rules,
            effort=GATE_EFFORT,
            seed=Random(self._seed("gate")).getrandbits(31),
        )
        candidate = self.weights(self._number)
        networks = dict(zip(plan.sides, (candidate, self.weights(best)), strict=True))
        self._say(f"a gate match of {recipe.gate_games} games against round {best}")
        standings = play_match(
            plan,
            recipe.gate_games,
            workers=workers,
            networks=networks,
            save_to=folder.gate(self._number),
        )
        share = standings.summary()["share"]
        spent = sum(sum(result.cpu_seconds) for result in standings.results.values())
        seconds, promoted = candidate.core_seconds + spent, share >= GATE_SHARE
        verdict = "promoted" if promoted else "not promoted"
        self._say(f"scored {share:.0%}, {verdict}; {seconds / 3600:.2f} core-hours in all")
        return Round(candidate.games, seconds, recipe.gate_games, share, promoted)
