"""How level 8 judges people's games, which it never trains on.

    uv run python -m benchmarks.judgement moves|margins|tactics FOLDER [--time S]

FOLDER holds zagram.org games as `zagram*.sgf`, and `tactics.json` for the hard positions.
"""

import argparse
import json
import re
from pathlib import Path
from statistics import median

from kropki.arena.ratings import share_interval
from kropki.engine.player import Player
from kropki.records.files import read_record
from kropki.records.record import Address
from kropki.records.replay import position

MOVES_APART = 11
"""Odd, so that both players' moves are tried."""
SEEDS = range(3)


def games_in(folder):
    """Those between two people: the hard positions are from games with a bot."""
    with_bots = {task["file"] for task in tasks_in(folder)}
    paths = sorted(folder.glob("zagram*.sgf"))
    return {path: read_record(path) for path in paths if path.name not in with_bots}


def tasks_in(folder):
    return json.loads((folder / "tactics.json").read_text("utf-8"))


def match_moves(folder, seconds):
    same = []
    for record in games_in(folder).values():
        for depth in range(MOVES_APART, len(record.main_line), MOVES_APART):
            referee, played = position(record, Address(0, depth)), record.main_line[depth].move
            if played and played.point and played.player == referee.turn:
                chosen = Player(8, seed=depth).choose(referee, seconds, dots_only=True)
                same.append(chosen.point == played.point)
    low, high = share_interval(sum(same), len(same))
    print(f"The player's move in {sum(same) / len(same):.1%} ({low:.1%} to {high:.1%})", end=" ")
    print(f"of {len(same)} positions.")


def foresee_margins(folder, seconds):
    errors = []
    for path, record in games_in(folder).items():
        if result := re.search(rb"RE\[([BW])\+([0-9.]+)\]", path.read_bytes()):
            margin = float(result[2]) * (1 if result[1] == b"B" else -1)
            referee = position(record, Address(0, len(record.main_line) * 3 // 4))
            first, second = Player(8, seed=0).analyse(referee, seconds).scores
            errors.append(abs(first - second - margin))
            print(f"{path.name}: expected {first:.0f}:{second:.0f}, ended {margin:+g}")
    print(f"At three quarters, the margin is off by {median(errors):.1f}", end=" ")
    print(f"(the median of {len(errors)} games).")


def solve_tactics(folder, seconds):
    def solves(task, seed):
        referee = position(read_record(folder / task["file"]), Address(0, task["after_moves"]))
        point = list(Player(8, seed=seed).choose(referee, seconds, dots_only=True).point)
        return point in task["good"] or (task["others"] == "good" and point not in task["bad"])

    for seed in SEEDS:
        solved = [solves(task, seed) for task in tasks_in(folder)]
        print(f"Seed {seed}: {sum(solved)} of {len(solved)}", *("-+"[good] for good in solved))


TRIALS = {
    "moves": (match_moves, 0.3),
    "margins": (foresee_margins, 0.3),
    "tactics": (solve_tactics, 5),
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("trial", choices=TRIALS)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--time", type=float, help="seconds a position")
    asked = parser.parse_args()
    trial, usual_seconds = TRIALS[asked.trial]
    trial(asked.folder, asked.time or usual_seconds)
