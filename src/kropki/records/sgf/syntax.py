"""SGF's grammar, read leniently and without recursion.

Accepted in silence, as nothing is lost: text outside the games; a line of dashes between nodes;
names in small letters; a missing semicolon; a repeated property; an unescaped bracket in a text.
Whatever else is skipped or mended inside a game gets a warning.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from kropki.records.errors import RecordError, Warnings, excerpt, on_line
from kropki.records.messages import Place, SgfFault, Warn
from kropki.records.record import MAX_STEPS, Properties
from kropki.records.sgf import names, recovery
from kropki.rules.messages import Message

_POSSIBLE_GAME = re.compile(r"\((?=\s*+;[^()\[]*+\[|\s*+[A-Za-z]{2,12}\[)")
_TOKEN = re.compile(r"\s*+([();\[]|([A-Za-z]++)\s*+\[)")
_TOKEN_PAST_JUNK = re.compile(r"([();\[]|(?<![A-Za-z])([A-Za-z]++)\s*+\[)")
_SPACING = re.compile(r"(?:[\s\ufeff]++|^[ \t]*+-{3,}+$|(?<=\s)-{3,}+$)*+", re.MULTILINE)
_NEXT_VALUE = re.compile(r"\s*+\[")
_STRAY_NODE = re.compile(r";\s*+(?i:[BW]|Black|White)\s*+\[")
_STRAY_REST = re.compile(r"[\s;)]*+(?:[A-Z]{1,2}|[a-z]{1,2}(?=\[))\s*+\[")
_HEADER = frozenset({"FF", "GM", "SZ", "RU", "PB", "PW"})
ONLY_IN_ROOT = ("FF", "GM", "SZ")
"""A branch that starts with one of these is the next game, after one that broke off."""
# Room for the longest game with a clock and a comment on each move.
_MAX_TOKENS = 5 * MAX_STEPS
# These values are split into points or flags, so their length is limited.
_PARSED = frozenset({"B", "W", "AB", "AW", "AE", "TB", "TW", "RU", "KS"})
_MAX_PARSED_LENGTH = 100_000


@dataclass(slots=True, eq=False)
class Node:
    line: int
    properties: Properties = field(default_factory=dict)
    children: list["Node"] = field(default_factory=list, repr=False)

    @property
    def has_move(self) -> bool:
        return "B" in self.properties or "W" in self.properties

    def first(self, name: str) -> str:
        return self.properties.get(name, [""])[0].strip()

    def main_line(self) -> Iterator["Node"]:
        node = self
        yield node
        while node.children:
            yield (node := node.children[0])

    def all_nodes(self) -> Iterator["Node"]:
        waiting = [self]
        while waiting:
            yield (node := waiting.pop())
            waiting += reversed(node.children)


class _Root(Node):
    """No node keeps its children once the root is gone."""

    __slots__ = ()

    def __del__(self) -> None:
        # Python frees a chain of nodes by recursion, which in a browser overflows the stack.
        waiting: list[Node] = [self]
        while waiting:
            children = waiting.pop().children
            waiting += children
            children.clear()


@dataclass
class GameTree:
    root: Node
    start: int
    """Its place in the text."""
    warnings: Warnings = field(default_factory=Warnings)
    fault: Message | None = None
    """Why the game cannot be read, if it breaks off."""


def parse_games(text: str, position: int = 0, line: int = 1) -> Iterator[GameTree]:
    """One game at a time, from `position` on `line`. One that breaks off hides no later one."""
    lines = _LineCounter(text, position, line)
    start = _next_game(text, position, lines)
    before = _STRAY_NODE.search(text, position, start)
    if before and start == len(text):
        raise RecordError(on_line(lines.at(before.start()), SgfFault.NO_ROOT()))
    while start < len(text):
        parser = _Parser(text, start, lines)
        tree = parser.parse()
        start = _next_game(text, end := parser.position, lines)
        after = _STRAY_REST.match(text, end, start) or _STRAY_NODE.search(text, end, start)
        for stray in filter(None, (before, after)):
            warning = Warn.OUTSIDE_GAME(text=excerpt(text, stray.start(), start))
            tree.warnings.append(on_line(lines.at(stray.end()), warning))
        before = None
        yield tree


def _next_game(text: str, position: int, lines: "_LineCounter") -> int:
    """Its start, or else the end of the text. A smiley, `(;`, has no header and starts none."""
    tokens = 0
    while possible := _POSSIBLE_GAME.search(text, position):
        parser = _Parser(text, possible.start(), lines)
        parser.tokens = tokens
        if parser.finds_header():
            return possible.start()
        position, tokens = parser.position, parser.tokens
    return len(text)


class _LineCounter:
    def __init__(self, text: str, position: int, line: int) -> None:
        self._text, self._line, self._counted = text, line, position

    def at(self, position: int) -> int:
        self._line += self._text.count("\n", self._counted, position)
        self._line -= self._text.count("\n", position, self._counted)
        self._counted = position
        return self._line


class _Parser:
    """Reads one game, from its opening parenthesis."""

    def __init__(self, text: str, start: int, lines: _LineCounter) -> None:
        self.text, self.position, self._lines = text, start + 1, lines
        self._tree = GameTree(_Root(lines.at(start)), start)
        self._node = self._tree.root
        self._last_delimiter = ";"
        """The latest of ( ) and ;. Only after a semicolon does the node take more properties."""
        self._forks: list[Node] = []
        self._branch_start: int | None = None
        """The parenthesis before the node, while that is the first of a branch."""
        self._in_variations = False
        self._whole_until = start
        """The end of the latest whole value or branch."""
        self._moves = self._nodes = self.tokens = 0

    def parse(self) -> GameTree:
        for _ in self._properties():
            pass
        return self._tree

    def finds_header(self) -> bool:
        return any(name in _HEADER for name in self._properties())

    def _properties(self) -> Iterator[str]:
        """Build the tree, and give each property's name on coming to it."""
        while token := self._next_token():
            symbol, written = token[1], token[2] or ""
            # A value with no name is reported together with the junk before it.
            start = self.position if symbol == "[" else token.start(1)
            self._skip_to(start)
            self.position = token.end()
            self._count_tokens()
            if symbol == ")" and not self._forks:
                return
            if symbol in "();":
                self._punctuate(symbol)
                continue
            name = names.standard_name(written)
            if name in ONLY_IN_ROOT and self._branch_start is not None:
                self.position = self._branch_start
                self._break_off(SgfFault.GAME_TRUNCATED, self._whole_until)
                return
            yield name
            values = self._values(name, lower_case=written.islower())
            self._add(name, values, start)
            if not values:
                self.position = len(self.text)
                self._break_off(SgfFault.SGF_TRUNCATED, self.position, Place.INSIDE_MOVE)
                return
        self.position = len(self.text)
        if self._moves and _SPACING.fullmatch(self.text, self._whole_until):
            self._warn(Warn.UNCLOSED_GAME)
        else:
            self._break_off(SgfFault.SGF_TRUNCATED, self._whole_until)

    def _next_token(self) -> re.Match[str] | None:
        text, position = self.text, self.position
        return _TOKEN.match(text, position) or _TOKEN_PAST_JUNK.search(text, position)

    def _punctuate(self, symbol: str) -> None:
        if symbol == "(":
            self._forks.append(self._node)
            self._branch_start = self.position - 1
        elif symbol == ")":
            self._node = self._forks.pop()
            self._branch_start, self._whole_until = None, self.position
            self._in_variations |= bool(self._node.children)
        elif self._node is not self._tree.root or self._node.properties:
            self._start_node()
        self._last_delimiter = symbol

    def _start_node(self) -> None:
        if self._last_delimiter == ")" and self._node.children:
            self._warn(Warn.AFTER_VARIATION)
        if self._last_delimiter == ";" and self._node.properties:
            self._branch_start = None
        self._nodes += 1
        if self._nodes > MAX_STEPS:
            raise self._error(SgfFault.TOO_MANY_MOVES(limit=MAX_STEPS))
        self._node.children.append(node := Node(self._line()))
        self._node, self._last_delimiter = node, ";"

    def _add(self, name: str, values: list[str], start: int) -> None:
        end, self.position = self.position, start
        if not name:
            self._skip_to(end)
        else:
            is_move = name in ("B", "W")
            # A move by the other colour in the same node means that a semicolon is missing.
            is_answer = is_move and self._node.first("W" if name == "B" else "B")
            if self._last_delimiter != ";" or (is_answer and any(values)):
                self._start_node()
            self._moves += is_move and not self._node.has_move and not self._in_variations
            if name in self._node.properties:
                self._node.properties[name] += values
            elif values:
                # A copy has no spare capacity, which saves memory in a game of a million lists.
                self._node.properties[name] = values[:]
        self.position = self._whole_until = end

    def _values(self, name: str, *, lower_case: bool) -> list[str]:
        """A property's values, or none at all if the text ends inside one."""
        values: list[str] = []
        while (end := recovery.value_end(self.text, self.position)) is not None:
            bare_end = end
            if name in names.TEXTS:
                end = recovery.text_end(self.text, self.position, end, lower_case=lower_case)
                self._count_tokens(self.text.count("]", bare_end, end))
            if name in _PARSED and end - self.position > _MAX_PARSED_LENGTH:
                raise self._error(SgfFault.VALUE_TOO_LONG(name=name, limit=_MAX_PARSED_LENGTH))
            value = self.text[self.position : end]
            if (length := recovery.swallowed_property(value)) is not None:
                self.position += length
                self._warn(Warn.UNCLOSED_VALUE, text=excerpt(self.text, self.position, end + 1))
                # A backslash that was meant as text has escaped the bracket.
                return [*values, value[:length].rstrip().removesuffix("\\]").rstrip("\\")]
            if recovery.may_hide_a_property(name, value, self.text[bare_end:end]):
                self._warn(Warn.RUN_ON_VALUE, text=f"{name:.20}[{excerpt(value)}]")
            values.append(value)
            more = _NEXT_VALUE.match(self.text, end + 1)
            self.position = more.end() if more else end + 1
            if not more:
                return values
            self._count_tokens()
        return []

    def _skip_to(self, end: int) -> None:
        if end > self.position and (spacing := _SPACING.match(self.text, self.position, end)):
            self.position = spacing.end()
            if self.position < end:
                self._warn(Warn.NOT_SGF, text=excerpt(self.text, self.position, end))

    def _line(self) -> int:
        return self._lines.at(self.position)

    def _warn(self, code: Warn, **values: str) -> None:
        self._tree.warnings.add(code, self._line(), **values)

    def _error(self, cause: Message) -> RecordError:
        return RecordError(on_line(self._line(), cause))

    def _count_tokens(self, count: int = 1) -> None:
        self.tokens += count
        if self.tokens > _MAX_TOKENS:
            raise self._error(SgfFault.TOO_MANY_TOKENS(limit=_MAX_TOKENS))

    def _break_off(self, code: SgfFault, position: int, place: Place = Place.AFTER_MOVE) -> None:
        if self._in_variations:
            place = Place.INSIDE_VARIATION
        elif not self._moves:
            place = Place.BEFORE_MOVES
        self._tree.fault = on_line(self._lines.at(position), code(place=place(number=self._moves)))
