"""From SGF's nodes to a record."""

import re
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import chain, islice
from typing import cast, get_args

from kropki.records.errors import RecordError, Warnings, excerpt, on_line
from kropki.records.messages import OtherGame, Place, SgfFault, Warn
from kropki.records.record import MAX_STEPS, Address, Line, Properties, Record, Source, Step
from kropki.records.replay import position
from kropki.records.sgf import dialects, values, warnings
from kropki.records.sgf.results import NO_RESULT, imply_ending, read_result, write_result
from kropki.records.sgf.syntax import GameTree, Node
from kropki.records.sgf.values import COLOURS, OWN_JOIN, OWN_MOVE, OWN_ORDER, OWN_RULES
from kropki.rules.messages import Message, MessageError
from kropki.rules.move import Action, Move
from kropki.rules.openings import StartDot
from kropki.rules.point import Circuit, Point
from kropki.rules.ruleset import Rules
from kropki.rules.settings import Settings

MAX_CIRCUIT_POINTS = 500_000
# These root properties are not kept as text, because the writer makes them from the settings.
HEADER = ("FF", "GM", "CA", "AP", "SZ", "RU", "KM", "PB", "PW", "PL", "RE", OWN_RULES, OWN_ORDER)
_OTHER_GAMES = {
    "1": OtherGame.GO,
    "2": OtherGame.OTHELLO,
    "3": OtherGame.CHESS,
    "4": OtherGame.GOMOKU,
    "6": OtherGame.BACKGAMMON,
    "11": OtherGame.HEX,
}
# dots-game writes these words in place of a point.
_WORDS: dict[str, Action | None] = {
    "grounding": "ground",
    "resign": "resign",
    "time": "timeout",
    "draw": "verdict",
    "interrupt": None,
    "unknown": None,
}


def read_game(tree: GameTree) -> Record:
    if tree.fault:
        raise RecordError(tree.fault)
    _check_is_dots(tree.root)
    try:
        candidates = dialects.possible_rules(tree.root)
    except MessageError as error:
        raise RecordError(on_line(tree.root.line, error.message)) from None
    faults: list[Message] = []
    for rules in candidates:
        try:
            return _read_under(rules, tree, guessed=len(candidates) > 1)
        except RecordError as error:
            # The error itself would keep the whole failed reading in memory.
            faults.append(error.message)
    raise RecordError(faults[0])


def _check_is_dots(root: Node) -> None:
    kind = root.first("GM")
    if kind not in ("40", ""):
        other = _OTHER_GAMES.get(kind, OtherGame.UNKNOWN_GAME)
        raise RecordError(SgfFault.NOT_DOTS(game=other()).at(f"GM[{kind:.20}]"))
    if not kind and dialects.GO_RULES.fullmatch(root.first("RU")):
        raise RecordError(SgfFault.NOT_DOTS(game=OtherGame.GO()).at(f"RU[{root.first('RU')}]"))


def ending_properties(properties: Properties, rules: Rules) -> tuple[str, ...]:
    """The names of a node's properties that hold an action. Other programs use them as markup."""
    if properties.keys().isdisjoint(("TB", "TW", OWN_MOVE)):
        return ()
    outlines = [value for name in ("TB", "TW") for value in properties.get(name, ())]
    pools = rules.pools and outlines and all(value[:1] in ("", ".") for value in outlines)
    action = next(iter(properties.get(OWN_MOVE, ())), "").partition(":")[0]
    return ("TB", "TW") * bool(pools) + (OWN_MOVE,) * (action in get_args(Action))


def _read_under(rules: Rules, tree: GameTree, *, guessed: bool) -> Record:
    root, setup_nodes = tree.root, _setup_nodes(tree.root)
    reader = _TreeReader(rules, setup_nodes)
    lines = reader.lines()
    settings = _settings(rules, setup_nodes, lines[0])
    record = Record(settings, lines, reader.header.comment, reader.header.sgf)
    record.warnings += tree.warnings + reader.warnings
    referee = position(record)
    written_rules, written_result = dialects.written_rules(root), root.first("RE")
    record.warnings += warnings.unused_values(root, settings)
    result = read_result(written_result, settings.names)
    if not result and written_result.upper() not in NO_RESULT:
        record.warnings.append(Warn.UNKNOWN_RESULT(text=excerpt(written_result)))
    record.warnings += warnings.unplayed_options(written_rules, referee)
    record.warnings += warnings.guesses(root, referee, rules_guessed=guessed)
    # Without a result, only a comment can imply an ending, and in our own files none does.
    if result or not _is_ours(root):
        imply_ending(record, referee, written_result)
    # The file's `RE` and `RU` are kept only if they say more than the writer would by itself.
    if written_result not in ("", write_result(referee.outcome)):
        record.sgf["RE"] = [written_result]
    if (flags := dialects.write_rules(rules, written_rules)) != dialects.write_rules(rules):
        record.sgf["RU"] = [flags]
    return record


@contextmanager
def _at(node: Node, name: str, value: str) -> Iterator[None]:
    try:
        yield
    except MessageError as error:
        raise RecordError(error.message.at(_source(node, name, value).message())) from None


def _source(node: Node, name: str, value: str) -> Source:
    return Source(Place.PROPERTY, f"{name}[{excerpt(value)}]", node.line)


def _setup_nodes(root: Node) -> list[Node]:
    """The root, and the nodes before the first move or fork: editors set dots up in either."""
    nodes = [root]
    while len(nodes[-1].children) == 1 and not (root.has_move or nodes[-1].children[0].has_move):
        nodes.append(nodes[-1].children[0])
    return nodes


def _settings(rules: Rules, setup_nodes: list[Node], main_line: Line) -> Settings:
    root = setup_nodes[0]
    names = tuple(values.read_name(root.properties.get("P" + c, [""])[0]) for c in COLOURS)
    movers = (step.move.player for step in main_line.steps if step.numbered and step.move)
    stated = next((node.first("PL") for node in reversed(setup_nodes) if node.first("PL")), "")
    first = None if stated and rules.tournament else next(movers, None)
    if first is None:
        # With no `PL`, W starts a handicap game, as in Go.
        first = int(values.read_player(stated) == 1 or (not stated and root.first("HA") > "1"))
    if "SZ" not in root.properties:
        raise RecordError(on_line(root.line, SgfFault.NO_SIZE()))
    setup = _start_dots(setup_nodes)
    with _at(root, "SZ", root.first("SZ")):
        size = re.fullmatch(r"(\d{1,9})(?:\s*[:x]\s*(\d{1,9}))?", root.first("SZ"))
        if not size:
            raise RecordError(SgfFault.BAD_SIZE())
        return Settings(int(size[1]), int(size[2] or size[1]), rules, names, setup, first)


def _start_dots(setup_nodes: list[Node]) -> tuple[StartDot, ...]:
    owners: dict[Point, int] = {}
    listed = (
        (node, point, player)
        for node in setup_nodes
        for name, player in (("AE", None), ("AB", 0), ("AW", 1))
        for point in _listed_points(node, name)
    )
    for count, (node, point, player) in enumerate(listed):
        if count == MAX_STEPS:
            raise RecordError(on_line(node.line, SgfFault.SETUP_TOO_LONG(limit=MAX_STEPS)))
        if player is None:
            owners.pop(point, None)
        else:
            owners[point] = player
    root = setup_nodes[0]
    with _at(root, OWN_ORDER, root.first(OWN_ORDER)):
        order = values.read_points(root.first(OWN_ORDER)) if _is_ours(root) else []
    points = dict.fromkeys([*order, *owners])
    return tuple(StartDot(owners[point], point) for point in points if point in owners)


def _is_ours(root: Node) -> bool:
    return root.first("AP").startswith(values.OWN_NAME)


def _listed_points(node: Node, name: str) -> Iterator[Point]:
    for value in node.properties.get(name, ()):
        with _at(node, name, value):
            points = list(values.read_point_list(value))
        yield from points


def _turn_before_move(rest: Properties) -> Iterator[Step]:
    """A step's `PL` speaks of the next move, so one written before a move needs its own step."""
    order = [name for name in rest if name in ("PL", *COLOURS)]
    if order[1:] and order[0] == "PL":
        yield Step(sgf={"PL": rest.pop("PL")})


class _TreeReader:
    """One pass over a game's nodes under given rules."""

    def __init__(self, rules: Rules, setup_nodes: list[Node]) -> None:
        self.rules = rules
        self.root = setup_nodes[0]
        self.setup_nodes = set(setup_nodes)
        self.header = Step()
        self.warnings = Warnings()
        self._ring_points = 0

    def lines(self) -> list[Line]:
        lines: list[Line] = []
        size = 0
        waiting: deque[tuple[Address | None, Node, int]] = deque([(None, self.root, 0)])
        while waiting:
            start, first, number = waiting.popleft()
            line = Line(start)
            for node in first.main_line():
                number += node.has_move and OWN_JOIN not in node.properties
                try:
                    steps = self._steps(node, number)
                except RecordError as error:
                    if not start or self._ring_points > MAX_CIRCUIT_POINTS:
                        raise
                    self.warnings.add(Warn.VARIATION_CUT, cause=error.message)
                    break
                if (size := size + len(steps)) > MAX_STEPS:
                    raise RecordError(on_line(node.line, SgfFault.TOO_MANY_MOVES(limit=MAX_STEPS)))
                line.steps += steps
                # Moves after the count of pools are analysis, so they branch off before the count.
                counted = bool(steps and steps[-1].move and steps[-1].move.action == "finish")
                analysed = counted and any(child.has_move for child in node.children)
                depth = len(line.steps) - analysed
                fork = start if start and not depth else Address(len(lines), depth)
                waiting += ((fork, child, number) for child in node.children[not analysed :])
                if analysed or self._line_ends_at(node):
                    break
            if line.steps or not start:
                lines.append(line)
        return lines

    def _line_ends_at(self, node: Node) -> bool:
        """Whether an empty node follows, which we write to set variations apart from the line."""
        following = node.children[0] if node.children[1:] and _is_ours(self.root) else None
        return following is not None and not (following.properties or following.children)

    def _steps(self, node: Node, number: int) -> list[Step]:
        """A step for each dot or action in a node. Its notes go with the last."""
        # Properties are taken out of `rest` as they are read. Those that remain are kept as text.
        rest = dict(node.properties)
        if node is self.root:
            rest = {name: written for name, written in rest.items() if name not in HEADER}
        found = chain(
            self._added_dots(node, rest),
            _turn_before_move(rest),
            self._moves(node, rest, number),
            self._ending(node, rest),
        )
        steps = list(islice(found, MAX_STEPS + 1))
        if node is self.root:
            noted = self.header
        else:
            steps = steps or [Step()]
            noted = steps[-1]
        noted.comment = "\n".join(map(values.read_text, rest.pop("C", ())))
        if noted.move and noted.move.player is not None:
            name = COLOURS[noted.move.player] + "L"
            with suppress(ValueError):
                (written,) = rest.get(name, [])
                noted.clock = values.read_number(written)
                del rest[name]
        noted.sgf = rest
        return steps

    def _added_dots(self, node: Node, rest: Properties) -> Iterator[Step]:
        for player, colour in enumerate(COLOURS):
            if rest.pop("A" + colour, None) and node not in self.setup_nodes:
                for point in _listed_points(node, "A" + colour):
                    source = _source(node, "A" + colour, values.write_points([point]))
                    yield Step(Move(point, player=player), implied=True, source=source)
        if node in self.setup_nodes:
            rest.pop("AE", None)
        elif "AE" in rest:
            self.warnings.add(Warn.ERASED_DOTS, node.line)

    def _moves(self, node: Node, rest: Properties, number: int) -> Iterator[Step]:
        joined = rest.pop(OWN_JOIN, None) is not None
        colours = [name for name in rest if name in COLOURS]
        written = [(colour, value) for colour in colours for value in rest.pop(colour)]
        # An empty value beside others is neither a pass nor a grounding.
        for colour, value in [pair for pair in written if pair[1].strip()] or written[:1]:
            source = _source(node, colour, value)
            try:
                move = self._move(node, COLOURS.index(colour), value.strip())
            except MessageError as error:
                place = Place.WRITTEN_MOVE(number=number, source=source.message())
                raise RecordError(error.message.at(place)) from None
            if move:
                yield Step(move, joined=joined, source=source)
                joined = True

    def _move(self, node: Node, player: int, value: str) -> Move | None:
        # KataGoDots leaves two stray characters after the word.
        word = "resign" if value.startswith("resign") else value.lower()
        if word in _WORDS:
            action = _WORDS[word]
            return action and Move(action=action, player=None if action == "verdict" else player)
        # Where lines are automatic, written rings only repeat what the referee finds.
        rings = self._rings(value) if self.rules.by_hand and "." in value else ()
        if dot := value.partition(".")[0]:
            return Move(values.read_point(dot), rings, player=player)
        if not value and self.rules.passing:
            return Move(action="pass", player=player)
        if not value and self.rules.grounding and not (node.children and node.children[0].has_move):
            return Move(action="ground", player=player)
        return Move(None, rings, "lines", player)

    def _rings(self, value: str) -> tuple[Circuit, ...]:
        rings = values.read_rings(value)
        self._ring_points += sum(len(ring) + 1 for ring in rings)
        if self._ring_points > MAX_CIRCUIT_POINTS:
            raise RecordError(SgfFault.RINGS_TOO_LONG(limit=MAX_CIRCUIT_POINTS))
        return rings

    def _ending(self, node: Node, rest: Properties) -> Iterator[Step]:
        endings = ending_properties(rest, self.rules)
        if "TB" in endings:
            pools: list[Circuit] = []
            for name in ("TB", "TW"):
                for value in rest.pop(name, ()):
                    with _at(node, name, value):
                        pools += self._rings(value)
            source = Source(Place.POOLS, number=node.line)
            yield Step(Move(None, tuple(pools), "finish"), source=source)
        if OWN_MOVE in endings:
            action, _, colour = rest.pop(OWN_MOVE)[0].partition(":")
            player = COLOURS.index(colour) if colour in COLOURS else None
            move = Move(action=cast(Action, action), player=player)
            source = Source(Place.PROPERTY, OWN_MOVE, node.line)
            # We write a played grounding as a move, so one in our own property was implied.
            yield Step(move, implied=action == "ground", source=source)
