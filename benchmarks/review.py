"""Does the review find a planted blunder, agree with itself, and finish a long game in time?

    uv run python benchmarks/review.py blunders [--games 100] [--seed 0] [--keep FOLDER]
    uv run python benchmarks/review.py seeds [--games 100] [--seed 0]
    uv run python benchmarks/review.py time

In an engine game, one dot is swapped for a random one near the last move, and the engine plays
on. That is a blunder if the referee's score, a few moves later, is five points worse than in the
original game. A long search of both positions must agree, since points may only have been put
off. The review has no part in either test.
"""

import argparse
import math
import sys
from collections import Counter
from itertools import pairwise
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter, process_time

from kropki.coach.analyser import analyse
from kropki.coach.overlays import in_danger
from kropki.coach.review import advance, costliest
from kropki.engine.compiling import warm_up
from kropki.engine.player import Player
from kropki.records.files import read_record, write_record
from kropki.records.record import Record
from kropki.rules.move import Move
from kropki.rules.pools import count_pools, propose_pools
from kropki.rules.referee import Referee
from kropki.rules.ruleset import RULE_SETS
from kropki.rules.settings import new_settings

SIDE, MOVES, SETTLING_MOVES, TRIES, MIN_STAKE = 13, 70, 8, 12, 3
GAME_EFFORT, PROOF_EFFORT, REVIEW_EFFORT = 100, 1000, 250
WEAK_LEVEL = 4
MIN_BLUNDER, MIN_FOUND = 5, 0.9
FIRST_SECONDS, ALL_SECONDS = 2, 60


def play_on(referee: Referee, until: int, random: Random) -> Referee:
    return play_with(Player(8, seed=random.getrandbits(32)), referee, until)


def play_with(player: Player, referee: Referee, until: int) -> Referee:
    while len(referee.moves) < until and not referee.outcome:
        referee.play(player.choose(referee, math.inf, effort=GAME_EFFORT, dots_only=True))
    return referee


def counted_lead(referee: Referee, player: int) -> float:
    scores = referee.scores
    if referee.rules.pools:
        scores = count_pools(referee.sheet, propose_pools(referee.sheet), referee.turn).scores
    return scores[player] - scores[1 - player]


def searched_lead(referee: Referee, player: int, random: Random) -> float:
    searcher = Player(8, seed=random.getrandbits(32))
    scores = searcher.analyse(referee, math.inf, effort=PROOF_EFFORT).scores
    return scores[player] - scores[1 - player]


def try_blunder(game: Referee, depth: int, random: Random) -> Record | None:
    """The game with another dot after `depth` moves, if that is a blunder. Its size is the note."""

    def original(moves: int) -> Referee:
        return Referee(game.settings, game.moves[:moves])

    branch = original(depth)
    sheet, player, last = branch.sheet, branch.turn, game.moves[depth - 1].point
    free = [sheet.point(cell) for cell in sheet.cells() if not sheet.control[cell]]
    near = [point for point in free if math.dist(point, last) < 3]
    branch.play(Move(random.choice(near or free)))
    play_on(branch, depth + SETTLING_MOVES, random)
    counted = counted_lead(original(depth + SETTLING_MOVES), player) - counted_lead(branch, player)
    if counted < MIN_BLUNDER:
        return None
    blundered = Referee(game.settings, branch.moves[: depth + 1])
    size = searched_lead(original(depth + 1), player, random)
    size -= searched_lead(blundered, player, random)
    if size < MIN_BLUNDER:
        return None
    record = Record.of(play_on(branch, MOVES, random))
    record.main_line[depth].comment = f"{size:.1f}"
    return record


def critical_moves(game: Referee) -> list[int]:
    """Few random dots cost five points, so try where the engine's dot decided most."""
    referee, dangers = Referee(game.settings), []
    for move in game.moves[: 1 - SETTLING_MOVES]:
        dangers.append({tuple(dot["point"]): dot["moves"] for dot in in_danger(referee)})
        referee.play(move)
    stakes = {
        depth: len({point for point, _ in before.items() ^ after.items()})
        for depth, (before, after) in enumerate(pairwise(dangers))
    }
    ranked = sorted(stakes, key=stakes.__getitem__, reverse=True)
    return [depth for depth in ranked[:TRIES] if stakes[depth] >= MIN_STAKE]


def game_with_blunder(seed: int) -> Record:
    random = Random(seed)
    rules = list(RULE_SETS.values())[seed % len(RULE_SETS)]
    while True:
        settings = new_settings(SIDE, SIDE, rules, 2, opening="cross")
        game = play_on(Referee(settings), MOVES, random)
        for depth in critical_moves(game):
            if record := try_blunder(game, depth, random):
                return record


def kept_game(seed: int, folder: Path | None) -> Record:
    if folder is None:
        return game_with_blunder(seed)
    folder.mkdir(exist_ok=True)
    if not (path := folder / f"{seed}.json").exists():
        write_record(game_with_blunder(seed), path)
    return read_record(path)


def find_blunders(seeds: range, folder: Path | None) -> bool:
    games, found, first, sizes, errors = Counter(), Counter(), 0, [], []
    for seed in seeds:
        record = kept_game(seed, folder)
        state = advance(analyse, record, None, math.inf, effort=REVIEW_EFFORT)
        (blunder,) = (move for move in state["moves"] if record.main_line[move["depth"]].comment)
        ranked = costliest(state, blunder["player"], count=MOVES)
        rank = ranked.index(blunder) + 1 if blunder in ranked else math.inf
        rules, size = record.settings.rules.name, float(record.main_line[blunder["depth"]].comment)
        games[rules] += 1
        found[rules] += rank <= 3
        first += rank == 1
        sizes.append(size)
        errors.append(abs(blunder["loss"] - size))
        print(f"{seed} {rules}: size {size}, loss {blunder['loss']}, rank {rank}", flush=True)
    for rules in games:
        print(f"{rules:15} {found[rules]} of {games[rules]}")
    print(f"Among the three costliest: {found.total()} of {games.total()}. The costliest: {first}.")
    print(f"Median size {median(sizes):.1f}, median error of the loss {median(errors):.1f}.")
    return found.total() >= MIN_FOUND * games.total()


def compare_seeds(seeds: range) -> bool:
    """The games are a weak level's, which has mistakes to find."""

    def worst(record: Record, offset: int) -> set[int]:
        def reseeded(referee, effort, seed):
            return analyse(referee, effort, seed + offset)

        state = advance(reseeded, record, None, math.inf, effort=REVIEW_EFFORT)
        return {move["number"] for move in costliest(state, count=3)}

    agreed = 0
    for seed in seeds:
        rules = list(RULE_SETS.values())[seed % len(RULE_SETS)]
        referee = Referee(new_settings(SIDE, SIDE, rules, 2, opening="cross"))
        record = Record.of(play_with(Player(WEAK_LEVEL, seed=seed), referee, MOVES))
        one, other = (worst(record, offset) for offset in (0, 1_000_000))
        agreed += len(one & other) >= 2
        print(f"{seed} {rules.name}: {sorted(one)} and {sorted(other)}", flush=True)
    print(f"Two of the three costliest moves were the same in {agreed} of {len(seeds)} games.")
    return agreed >= MIN_FOUND * len(seeds)


def time_review() -> bool:
    """At the default setting, in the pieces that a server would ask for."""
    warm_up()
    settings = new_settings(39, 32, RULE_SETS["sport"], 2, opening="four-crosses", seed=0)
    record = Record.of(play_on(Referee(settings), 200, Random(0)))
    started, cpu_started, state, first = perf_counter(), process_time(), None, math.inf
    while state is None or not state["done"]:
        state = advance(analyse, record, state, 0.5)
        first = min(first, perf_counter() - started)
    seconds, cpu = perf_counter() - started, process_time() - cpu_started
    print(f"First results after {first:.1f} s, all after {seconds:.1f} s ({cpu:.1f} s of CPU).")
    return first <= FIRST_SECONDS and seconds <= ALL_SECONDS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("what", choices=("blunders", "seeds", "time"))
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0, help="of the first game")
    parser.add_argument("--keep", type=Path, help="a folder to keep the games in, for another run")
    asked = parser.parse_args()
    seeds = range(asked.seed, asked.seed + asked.games)
    if asked.what == "blunders":
        sys.exit(not find_blunders(seeds, asked.keep))
    sys.exit(not (time_review() if asked.what == "time" else compare_seeds(seeds)))


if __name__ == "__main__":
    main()
