"""Whatever can be made on the study board survives saving."""

import json
from dataclasses import replace
from random import Random
from string import ascii_letters

import pytest

from kropki.app.studies.editing import as_setup, endings
from kropki.records.errors import RecordError
from kropki.records.files import render
from kropki.records.info import INFO_PROPERTIES, read_info
from kropki.records.marks import SHAPES, Mark, marks_at
from kropki.records.native import from_data, read_move, to_data
from kropki.records.record import Address, Line, Record, Step
from kropki.records.replay import position
from kropki.records.sgf.values import write_text
from kropki.rules.diagram import diagram
from kropki.rules.move import Move
from kropki.rules.openings import StartDot
from kropki.rules.point import Point
from kropki.rules.ruleset import RULE_SETS
from kropki.rules.settings import Settings
from tests.records.helpers import CAPTURE, RING, TERRITORY, read, sgf, through

AWKWARD = [
    *"][\\:;() \n\t\0é", "\r\n", "\r", "\\\n", "😀", "👩‍👩‍👧", "Фёкла", "棋", "\u2028", "\ufeff",
    "B[aa]", ";W[bb]", "PB[", "CA[koi8-r]", "```", "B+R", "W pressed STOP", "<b>", '"',
]  # fmt: skip
COORDINATES = [*ascii_letters, *map(str, range(52, 100))]


def text(random):
    return "".join(random.choices(AWKWARD, k=random.randrange(5)))


def marks(random, points):
    chosen = []
    for shape in random.choices(sorted(set(SHAPES.values())), k=random.randrange(5)):
        label = " ".join(text(random).split())[:12].strip() if shape == "label" else ""
        end = random.choice(points) if shape in ("arrow", "line") else None
        chosen.append(Mark(shape, random.choice(points), label, end))
    return chosen


def markup(chosen):
    """As the page writes marks."""
    properties = {}
    for shape, point, label, end in chosen:
        parts = [COORDINATES[x] + COORDINATES[y] for x, y in filter(None, (point, end))]
        parts += [write_text(label).replace(":", r"\:")] * (shape == "label")
        name = next(name for name in SHAPES if SHAPES[name] == shape)
        properties.setdefault(name, []).append(":".join(parts))
    return properties


def ask(job, record):
    return json.loads(job(json.dumps({"record": to_data(record)}).encode()))


def edited(random):
    """A record, and the marks that were put at each of its addresses."""
    rules = random.choice(list(RULE_SETS.values()))
    players = 2 if rules.tournament else random.choice([2, 2, 2, 3, 8])
    width, height = random.choice([(3, 3), (5, 6), (7, 7), (7, 7), (52, 4), (100, 4), (4, 60)])
    points = [Point(x, y) for x in range(width) for y in range(height)]
    taken = random.sample(points, random.randrange(len(points) + 1))
    setup = tuple(StartDot(random.randrange(players), point) for point in taken)
    names = tuple(text(random) for _ in range(players))
    settings = Settings(width, height, rules, names, setup, random.randrange(players))
    put = {Address(0, 0): marks(random, points)}
    record = Record(settings, [], text(random), markup(put[Address(0, 0)]))
    for index in range(random.randint(1, 2)):
        start = Address(0, random.randint(0, len(record.main_line))) if index else None
        record.lines.append(line := Line(start))
        referee = position(record, Address(index, 0))
        for depth in range(1, random.randrange(5)):
            sheet = referee.sheet
            if free := [point for point in points if not sheet.control[sheet.cell(point)]]:
                move = referee.play(Move(random.choice(free)))
                put[Address(index, depth)] = shown = marks(random, points)
                line.steps.append(Step(move, text(random), sgf=markup(shown)))
        if index and not line.steps:
            record.lines.pop()
    if ending := random.choice(ask(endings, record)["endings"])["move"]:
        record.main_line.append(Step(read_move(ending), text(random)))
    info = {name: text(random) for name in ("date", "event", "place")}
    record.sgf |= {INFO_PROPERTIES[name]: [write_text(info[name])] for name in info if info[name]}
    return record, put, info


def seen(record):
    """All that the study board shows of a record."""
    shown = [record.settings.names, record.comment, read_info(record, position(record).outcome)]
    for index, line in enumerate(record.lines):
        for depth in range(len(line.steps) + 1):
            referee = position(record, Address(index, depth))
            shown.append((diagram(referee.sheet), referee.area, referee.turn, referee.outcome))
    steps = [[replace(step, sgf={}) for step in line.steps] for line in record.lines]
    return shown, steps, [line.start for line in record.lines]


@pytest.mark.parametrize("kind", ["json", "sgf"])
def test_any_edited_record_is_read_back_as_it_was(kind):
    for seed in range(150):
        record, put, info = edited(Random(seed))
        settings = record.settings
        if kind == "sgf" and (settings.players > 2 or max(settings.width, settings.height) > 52):
            with pytest.raises(RecordError, match="save it as JSON"):
                render(record, kind)
            continue

        back = through(record, kind)

        assert seen(back) == seen(record), seed
        assert replace(back.settings, setup=()) == replace(settings, setup=()), seed
        assert all(set(marks_at(back, at)) == set(shown) for at, shown in put.items()), seed
        given = {name: value.strip() for name, value in info.items() if value.strip()}
        assert read_info(back, position(back).outcome).items() >= given.items(), seed
        assert not back.warnings, seed


@pytest.mark.parametrize("rules", ["paper", "sport"])
def test_of_two_crossing_rings_in_a_setup_sgf_keeps_the_one_that_was_closed(rules):
    blue = [StartDot(0, Point(*point)) for point in [(1, 0), (0, 1), (1, 2), (2, 1)]]
    red = [StartDot(1, Point(*point)) for point in [(2, 0), (3, 1), (2, 2), (1, 1)]]
    orders = [(*blue, *red), (*red, *blue)]
    records = [
        Record(Settings(4, 3, RULE_SETS[rules], ("", ""), setup), [Line(None)]) for setup in orders
    ]

    captures = [position(through(record, "sgf")).sheet.captured for record in records]

    assert captures == [position(record).sheet.captured for record in records]
    assert sorted(captures) == [[0, 1], [1, 0]]


@pytest.mark.parametrize("kind", ["json", "sgf"])
def test_a_position_that_was_made_a_setup_keeps_its_drawn_rings_and_its_turn(kind):
    record = from_data(ask(as_setup, read(sgf(TERRITORY, CAPTURE[:-1] + RING + "]")))["record"])

    back = position(through(record, kind))

    assert (back.sheet.captured, back.turn) == ([1, 0], 1)
