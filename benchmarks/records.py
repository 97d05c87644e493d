"""Time the reading and scoring of records.

    uv run python benchmarks/records.py FOLDER_OF_RECORDS

The folder's .sgf and .sav files are repeated as often as needed. It reports CPU time, and fails
if 100 games take 10 s or if ten times the games cost more than thirteen times the time.
"""

import argparse
import sys
from itertools import cycle, islice
from pathlib import Path
from time import process_time
from timeit import repeat

from kropki.records.files import read_records
from kropki.records.replay import position
from kropki.records.summary import summarise

MAX_SECONDS, MAX_GROWTH = 10, 13
DEPTH = 5000


def scoring_seconds(*files: bytes) -> float:
    """The best of three runs of what `kropki score --all` does with these files."""

    def score() -> None:
        for data in files:
            for entry in read_records(data):
                summarise(position(entry.read()))

    return min(repeat(score, "import gc; gc.enable()", timer=process_time, repeat=3, number=1))


def nested_variations(depth: int) -> bytes:
    """Each variation branches off the one before it."""
    return b"(;GM[40]SZ[39:32]RU[russian]" + b"(;B[aa])(;C[deeper]" * depth + b")" * (depth + 1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    sgf, sav = ([path.read_bytes() for path in sorted(folder.glob(p))] for p in ("*.sgf", "*.sav"))
    if not sgf:
        parser.error(f"{folder} holds no .sgf file")

    hundred = scoring_seconds(*islice(cycle(sgf + sav), 100))
    print(f"100 games, each in its own file: {hundred:.2f} s")
    few, many = (scoring_seconds(b"\n".join(sgf * times)) for times in (1, 10))
    print(f"one file of {len(sgf)} games: {few:.2f} s")
    print(f"one file of {10 * len(sgf)} games: {many:.2f} s, {many / few:.1f} times")
    for depth in (DEPTH, 10 * DEPTH):
        print(f"variations {depth:,} deep: {scoring_seconds(nested_variations(depth)):.2f} s")
    sys.exit(hundred >= MAX_SECONDS or many / few > MAX_GROWTH)


if __name__ == "__main__":
    main()
