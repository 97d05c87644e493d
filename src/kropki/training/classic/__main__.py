"""Improve one rule set's weights by rounds of self-play, and write them after each round."""

import argparse
import sys
from pathlib import Path
from random import Random
from time import process_time

import numpy as np

from kropki.engine.eval.classic_weights import FAMILIES, FOLDER, Weights, fill_policy, read_weights
from kropki.engine.eval.patterns import shared_weights
from kropki.engine.eval.playout import POLICY
from kropki.engine.eval.priors import Priors
from kropki.engine.jit import new_record
from kropki.rules.referee import Referee
from kropki.training.classic.adam import Floats
from kropki.training.classic.playouts import improve_playouts
from kropki.training.classic.priors import examples_from, fit_priors, fresh_priors
from kropki.training.classic.selfplay import Lesson, play_lessons

EFFORT = 400
EPOCHS = 10
VARIETY = 0.04
STARTS_A_LESSON = 10
PLAYOUTS_SHARE = 0.25
"""Of a round's time. The rest goes to the games that teach the priors."""


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser("python -m kropki.engine.tuning", description=__doc__)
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
    random = Random(options.seed)
    priors, logits = _blank_weights(random) if options.fresh else _shipped_weights(options.rules)
    lessons: list[Lesson] = []
    for number in range(1, options.rounds + 1):
        report = _improve(options.rules, priors, logits, lessons, options.seconds, random)
        arrays = {"inputs": priors.inputs, "outputs": priors.outputs, "logits": logits}
        draft = options.out.with_suffix(".draft.npz")
        np.savez_compressed(draft, **{name: a.astype(np.float16) for name, a in arrays.items()})
        draft.replace(options.out)
        print(f"round {number}: {report}", file=sys.stderr)


def _blank_weights(random: Random) -> tuple[Priors, Floats]:
    priors = fresh_priors(np.random.default_rng(random.getrandbits(32)))
    return priors, np.zeros(shared_weights().max() + 1, np.float32)


def _shipped_weights(family: str) -> tuple[Priors, Floats]:
    path = FOLDER / f"{family}.npz"
    with np.load(path) as stored:
        return read_weights(path).priors, stored["logits"].astype(np.float32)


def _improve(
    family: str,
    priors: Priors,
    logits: Floats,
    lessons: list[Lesson],
    seconds: float,
    random: Random,
) -> str:
    """One round. It adds to `lessons`, and changes `priors` and `logits` in place."""
    policy, deadline = new_record(POLICY), process_time() + seconds * (1 - PLAYOUTS_SHARE)
    fill_policy(policy, logits, shared_weights())
    for lesson in play_lessons(family, Weights(priors, policy), EFFORT, random):
        lessons.append(lesson)
        if process_time() > deadline:
            break
    random.shuffle(lessons)
    shuffler = np.random.default_rng(random.getrandbits(32))
    _, loss = fit_priors(priors, examples_from(lessons), EPOCHS, shuffler)
    starts = [
        Referee(lesson.settings, lesson.moves[: random.randint(0, len(lesson.moves))])
        for lesson in random.choices(lessons, k=STARTS_A_LESSON * min(len(lessons), 100))
    ]
    playouts = improve_playouts(logits, starts, seconds * PLAYOUTS_SHARE, VARIETY, random)
    return f"{len(lessons)} games in all, loss {loss:.3f}, {playouts:,} playouts"


if __name__ == "__main__":
    main()
