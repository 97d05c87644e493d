"""Improve one rule set's weights by rounds of self-play, and write them after each round."""

import argparse
import sys
from pathlib import Path
from random import Random
from time import process_time

import numpy as np

from kropki.engine.tuning.playouts import improve_playouts
from kropki.engine.tuning.priors import examples_from, fit_priors
from kropki.engine.tuning.selfplay import Lesson, play_lessons
from kropki.engine.weights import FAMILIES, FOLDER, read_weights
from kropki.rules.referee import Referee

EFFORT = 400
EPOCHS = 10
VARIETY = 0.04
STARTS = 500
PLAYOUTS_SHARE = 0.25
"""Of a round's time. The rest goes to the games that teach the priors."""


def main() -> None:
    parser = argparse.ArgumentParser("python -m kropki.engine.tuning", description=__doc__)
    parser.add_argument("rules", choices=FAMILIES)
    parser.add_argument("out", type=Path, help="an .npz file, to replace the one in engine/data")
    parser.add_argument("--rounds", type=int, default=4)
    parser.add_argument("--seconds", type=float, default=300, help="for each round")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    if not options.seconds > 0:
        parser.error("--seconds must be above 0")
    if options.out.suffix != ".npz" or not options.out.parent.is_dir():
        parser.error(f"{options.out}: name an .npz file in a folder that exists")
    tune(options.rules, options.out, options.rounds, options.seconds, Random(options.seed))


def tune(family: str, out: Path, rounds: int, seconds: float, random: Random) -> None:
    source = FOLDER / f"{family}.npz"
    lessons: list[Lesson] = []
    for number in range(1, rounds + 1):
        weights, deadline = read_weights(source), process_time() + seconds * (1 - PLAYOUTS_SHARE)
        for lesson in play_lessons(family, weights, EFFORT, random):
            lessons.append(lesson)
            if process_time() > deadline:
                break
        random.shuffle(lessons)
        priors, shuffler = weights.priors, np.random.default_rng(random.getrandbits(32))
        _, loss = fit_priors(priors, examples_from(lessons), EPOCHS, shuffler)
        with np.load(source) as stored:
            logits = stored["logits"].astype(np.float32)
        starts = [
            Referee(lesson.settings, lesson.moves[: random.randint(0, len(lesson.moves))])
            for lesson in random.choices(lessons, k=STARTS)
        ]
        playouts = improve_playouts(logits, starts, seconds * PLAYOUTS_SHARE, VARIETY, random)
        arrays = {"inputs": priors.inputs, "outputs": priors.outputs, "logits": logits}
        draft = out.with_suffix(".draft.npz")
        np.savez_compressed(draft, **{name: a.astype(np.float16) for name, a in arrays.items()})
        source = draft.replace(out)
        print(
            f"round {number}: {len(lessons)} games in all, loss {loss:.3f}, {playouts:,} playouts",
            file=sys.stderr,
        )


if __name__ == "__main__":
    main()
