"""Feed damaged records to the readers, and save whatever they accept.

    uv run python benchmarks/fuzz_records.py --seconds 180 [FOLDER_OF_RECORDS]

A fault is anything but a RecordError, a case that takes over two seconds, or a record that
comes back changed from a file that we wrote. Each kind of fault leaves its smallest input behind.
"""

import argparse
import json
import re
import sys
import tempfile
import time
import traceback
from contextlib import suppress
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any

from kropki.records.errors import RecordError
from kropki.records.files import read_records, render
from kropki.records.record import Record
from kropki.records.replay import position
from kropki.records.summary import summarise

FIXTURES = Path(__file__).parent.parent / "tests" / "fixtures"
SLOW_SECONDS = 2
MAX_SEED_BYTES = 4000
SGF_PIECES = [
    *(bytes([byte]) for byte in b"()[];\\.: \r\n\0\xff"),
    *b"""(; ;B[] ;W[] ;W[bb] B[cc][dd] AB[aa:cc] AW[bc] AE[bb] TB[] TW[.babbcb] TB[aa] PL[W] HA[4]
    KM[0.5] KM[1e9] SZ[3] SZ[100] RE[B+G] RE[W+3] RE[0] RE[B+R] ;B[resign] ;W[draw] ;B[time]
    ;W[grounding] KA[finish] KA[lines:B] KA[verdict] KA[pass:W] KA[dot] RU[paper] RU[paper,by-hand]
    RU[MustSurr=0,Pass=1,Stop=1] RU[AddTurn=1,Border=1] BL[1e308] WL[nan] CA[utf-16] CA[koi8-r]
    C[x]y] ;B[.dccddeed] (;B[aa])(;W[ab]) (;) C[W\x00]""".split(),
    b"C[B pressed STOP]",
]
JSON_VALUES: list[Any] = [
    *(None, True, -1, 0, 1, 2, 7, 60, 10**30, 0.5, 1e308, "", "]\\", "\ud800", [], {}, [[]]),
    *([0, 0], [-1, 70], [[[0, 0], [1, 0], [0, 1]]], {"point": [1, 1]}, {"comment": "x"}),
    *("lines", "pass", "ground", "resign", "finish", "verdict", "sport", "territory", "paper"),
    *({"TB": [".ab"]}, {"KA": ["resign:B"]}, {"RE": ["B+R"]}, {"BL": ["3"]}, {"AE": ["aa"]}),
]
JSON_FIELDS = ("player", "action", "point", "circuits", "clock", "joined", "implied", "sgf")


def damage_bytes(data: bytes, seeds: list[bytes], random: Random) -> bytes:
    boundaries = [found.end() for found in re.finditer(rb"[\];]", data)]
    anywhere = random.randint(0, len(data))
    start = random.choice(boundaries) if boundaries and random.random() < 0.7 else anywhere
    end = start + random.choice((0, 0, 0, 1, 2, 6, 13, 200))
    other = random.choice(seeds)
    borrowed = other[random.randint(0, len(other)) :][:60]
    choices = (random.choice(SGF_PIECES), b"", random.randbytes(1), borrowed, data[start:end] * 9)
    (piece,) = random.choices(choices, weights=(10, 2, 2, 1, 1))
    return data[:start] + piece + data[end:]


def damage_json(data: bytes, random: Random) -> bytes:
    """Keep the syntax whole, so that the damage reaches the referee."""
    root = json.loads(data)
    containers = [root]
    for container in containers:
        inside = container.values() if isinstance(container, dict) else container
        containers += (value for value in inside if isinstance(value, dict | list) and value)
    target = random.choice(containers)
    keys = [*target, *JSON_FIELDS] if isinstance(target, dict) else range(len(target))
    target[random.choice(keys)] = random.choice(JSON_VALUES)
    return json.dumps(root).encode()


def damage(seeds: list[bytes], random: Random) -> bytes:
    data = random.choice(seeds)
    as_json = data.startswith(b"{") and random.random() < 0.8
    for _ in range(random.choice((1, 1, 2, 4))):
        data = damage_json(data, random) if as_json else damage_bytes(data, seeds, random)
    return data


def figures(record: Record) -> dict[str, Any]:
    return summarise(position(record))


def exercise(data: bytes) -> bool:
    """Whether the file was accepted."""
    try:
        records = [entry.read() for entry in islice(read_records(data), 3)]
    except RecordError:
        return False
    for record in records:
        render(record, "svg", numbers=True)
        as_json = next(read_records(render(record, "json"))).read()
        assert as_json == record, "JSON changes the record"
        as_sgf = None
        with suppress(RecordError):
            as_sgf = render(record, "sgf")
        if as_sgf:
            assert figures(next(read_records(as_sgf)).read()) == figures(record), "SGF differs"
    return True


def load_seeds(folders: list[Path]) -> list[bytes]:
    paths = sorted(path for folder in folders for path in folder.rglob("*"))
    records = (path.read_bytes() for path in paths if path.suffix in (".sgf", ".sav", ".json"))
    seeds = [data for data in records if len(data) <= MAX_SEED_BYTES]
    for data in list(seeds):
        with suppress(RecordError):
            record = next(read_records(data)).read()
            if len(record.main_line) < 60:
                seeds += [render(record, "json"), render(record, "sgf")]
    return seeds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("folders", nargs="*", type=Path, help="more records to start from")
    parser.add_argument("--seconds", type=float, default=60, help="of CPU time")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    seeds, random = load_seeds([FIXTURES, *arguments.folders]), Random(arguments.seed)
    faults: dict[str, bytes] = {}
    cases = accepted = 0
    slowest = 0.0
    while (started := time.process_time()) < arguments.seconds:
        data, fault = damage(seeds, random), ""
        cases += 1
        try:
            accepted += exercise(data)
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            words = re.sub(r"\d+|\(.*\)", "_", str(error))[:70]
            fault = f"{type(error).__name__} in {place.name}: {words}"
        slowest = max(slowest, took := time.process_time() - started)
        if fault := fault or "slow" * (took > SLOW_SECONDS):
            faults[fault] = min(faults.get(fault, data), data, key=len)
    print(f"{cases:,} cases, {accepted:,} accepted, {len(faults)} faults, slowest {slowest:.2f} s")
    for fault, data in faults.items():
        with tempfile.NamedTemporaryFile(prefix="kropki-fault-", delete=False) as file:
            file.write(data)
        print(f"{file.name}: {fault}")
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
