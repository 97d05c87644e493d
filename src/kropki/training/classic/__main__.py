"""Improve the classic engine's weights by rounds of self-play, and write them after each round."""

import argparse
import math
import sys
from pathlib import Path
from random import Random
from time import process_time

import numpy as np

from kropki.engine.board.position import lead_after_grounding
from kropki.engine.board.state import Board
from kropki.engine.classic import weights as classic_weights
from kropki.engine.classic.search import ClassicParams, ClassicSearch
from kropki.engine.eval.network_weights import FOLDER
from kropki.engine.playouts.weights import FAMILIES, fill_policy
from kropki.engine.search.mcts import Limit
from kropki.engine.tactics.circuits import move_on
from kropki.records.files import write_whole
from kropki.rules.referee import Referee
from kropki.training.classic.playouts import improve_playouts
from kropki.training.classic.priors import Sample, fit_priors, randomise, sample_of
from kropki.training.openings import random_start

SIZES = range(11, 19)
EFFORT, EPOCHS = 400, 10
EXPLORING = ClassicParams(c_puct=0.45)
"""More exploration than in play, so that the priors can learn what they underrate."""
SAMPLED_MOVES = 10
"""A game's first moves are drawn by their visits, for variety."""
SETTLED_STDEV = 0.25
"""A game whose margin is as sure as this has little more to teach."""
STARTS_PER_GAME, MAX_STARTS = 10, 1000
PLAYOUTS_SHARE = 0.25
"""Of a round's time. The rest goes to the games from which the priors learn."""


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser("python -m kropki.training.classic", description=__doc__)
    parser.add_argument("rules", choices=FAMILIES)
    parser.add_argument("out", type=Path, help="an .npz file, to replace the one in engine/data")
    parser.add_argument("--rounds", type=int, default=4)
    parser.add_argument("--seconds", type=float, default=300, help="for each round")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--fresh", action="store_true", help="start from no knowledge")
    options = parser.parse_args(arguments)
    if not options.seconds > 0:
        parser.error("--seconds must be above 0")
    if options.out.suffix != ".npz" or not options.out.parent.is_dir():
        parser.error(f"{options.out}: name an .npz file in a folder that exists")
    trainer = Trainer(options.rules, Random(options.seed), fresh=options.fresh)
    for number in range(1, options.rounds + 1):
        report = trainer.play_round(options.seconds)
        write_whole(options.out, classic_weights.pack_classic_weights(trainer.weights))
        print(f"round {number}: {report}", file=sys.stderr)


class Trainer:
    def __init__(self, rules: str, random: Random, *, fresh: bool) -> None:
        self._rules, self._random = rules, random
        self._generator = np.random.default_rng(random.getrandbits(32))
        self._games, self._samples = list[Referee](), list[Sample]()
        self.weights = classic_weights.read_classic_weights(FOLDER / f"{rules}.npz")
        if fresh:
            randomise(self.weights.priors, self._generator)
            self.weights.logits[:] = 0

    def play_round(self, seconds: float) -> str:
        """Add games to those of the earlier rounds, and learn from them all. Returns a report."""
        games, random, weights = self._games, self._random, self.weights
        deadline = process_time() + seconds * (1 - PLAYOUTS_SHARE)
        fill_policy(weights.policy, weights.logits)
        search = ClassicSearch(1, random, EXPLORING, weights)
        self._play_game(search)
        while process_time() < deadline:
            self._play_game(search)
        loss = fit_priors(weights.priors, self._samples, EPOCHS, self._generator)
        starts = [
            Referee(game.settings, game.moves[: random.randint(0, len(game.moves))])
            for game in random.choices(games, k=min(STARTS_PER_GAME * len(games), MAX_STARTS))
        ]
        playouts = improve_playouts(weights.logits, starts, seconds * PLAYOUTS_SHARE, random)
        return f"{len(games)} games in all, loss {loss:.3f}, {playouts:,} playouts"

    def _play_game(self, search: ClassicSearch) -> None:
        referee = Referee(random_start(self._rules, self._random.choice(SIZES), self._random))
        self._games.append(referee)
        while not referee.outcome and lead_after_grounding(referee, Board()) <= 0:
            search.think(referee, Limit(math.inf, EFFORT), thorough=True)
            if not (ranked := search.ranked()):
                return
            self._samples.append(sample_of(search))
            if search.summary().stdev < SETTLED_STDEV:
                return
            if len(referee.moves) < SAMPLED_MOVES:
                ranked = self._random.choices(ranked, search.tree.visits[ranked].tolist())
            referee.play(move_on(referee, int(search.tree.cell[ranked[0]]), Board()))


if __name__ == "__main__":
    main()
