"""A position as things to draw. The page and the pictures show the same scene."""

from dataclasses import dataclass, field

from kropki.records.marks import Mark, marks_at
from kropki.records.record import Address, Record
from kropki.records.replay import position
from kropki.rules.outcome import Outcome
from kropki.rules.outlines import territory_outlines
from kropki.rules.point import Circuit, Point
from kropki.rules.referee import Referee
from kropki.rules.ruleset import Rules


@dataclass
class Scene:
    width: int
    height: int
    dots: str
    """Row by row, a digit for each point: 0 if it has no dot, else the player's number plus one."""
    held: str
    """Likewise, whose territory each point lies inside."""
    areas: list[list[Circuit]]
    """Each player's outlines, to be filled by the even-odd rule."""
    rings: list[list[Circuit]]
    """Each player's drawn circuits, which may also run inside those outlines."""
    last: list[Point]
    """Each player's latest dot, the newest first."""
    numbers: list[tuple[Point, int]] = field(default_factory=list)


@dataclass
class Picture:
    """A scene, with what a saved picture shows beside it."""

    scene: Scene
    marks: list[Mark]
    names: list[str]
    scores: list[float]
    rules: Rules
    outcome: Outcome | None


_DIGITS = bytes.maketrans(bytes(range(10)), b"0123456789")


def scene_of(referee: Referee) -> Scene:
    sheet, players = referee.sheet, range(referee.settings.players)

    def digits(layer: bytearray) -> str:
        starts = (sheet.cell(Point(0, y)) for y in range(sheet.height))
        return b"".join(layer[s : s + sheet.width] for s in starts).translate(_DIGITS).decode()

    rings: list[list[Circuit]] = [[] for _ in players]
    for ring in sheet.rings:
        if all(map(sheet.is_live, ring)):
            rings[sheet.dots[ring[0]] - 1].append(sheet.circuit(ring))
    latest: dict[int | None, Point] = {}
    for move in reversed(referee.moves[-2 * len(players) :]):
        if move.point and move.player not in referee.out:
            latest.setdefault(move.player, move.point)
    areas = [list(map(sheet.circuit, territory_outlines(sheet, player + 1))) for player in players]
    dots, held = digits(sheet.dots), digits(sheet.held)
    return Scene(sheet.width, sheet.height, dots, held, areas, rings, list(latest.values()))


def picture_of(record: Record, at: Address, *, numbers: bool) -> Picture:
    """The scene with the outlines of counted pools, and the moves' numbers if wanted."""
    referee = position(record, at)
    scene = scene_of(referee)
    if referee.moves and referee.moves[-1].action == "finish":
        for pool in referee.moves[-1].circuits:
            scene.rings[referee.sheet.owner_of(pool)].append(pool)
    if numbers:
        count = 0
        for step in record.steps_to(at):
            count += step.numbered
            if step.move and step.move.point and not step.implied:
                scene.numbers.append((step.move.point, count))
    names = list(map(record.settings.name_of, range(record.settings.players)))
    marks = marks_at(record, at)
    return Picture(scene, marks, names, referee.scores, referee.rules, referee.outcome)
