"""SGF's grammar, read leniently and without recursion.

Accepted beyond the standard: any text before, between and after games; junk between nodes; small
letters in old property names; a repeated property; a bracket left unescaped in a text.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from kropki.records.errors import RecordError
from kropki.records.record import MAX_STEPS, Properties

_GAME_START = re.compile(r"\(\s*+(?:;[\s;]*+|(?=[A-Z]{2}\[))(?=[A-Za-z]++\s*+\[|\(|\Z)")
_TOKEN = re.compile(r"[();\[]|([A-Za-z]++)(\s*+\[)?")
_VALUE = re.compile(r"(?:[^\\\]]++|\\.)*+\]", re.DOTALL)
_NEXT_VALUE = re.compile(r"\s*+\[")
_TEXTS = frozenset({"C", "GC", "N", "GN", "EV", "PB", "PW", "BR", "WR", "PC"})
_PROPERTY = r"[A-Z][A-Za-z]*+\s*+\["
_SURELY_SYNTAX = re.compile(
    rf"\s*+(?:\[|[A-Z]++\s*+\[|[A-Z][A-Za-z]*+\[|\Z|\(\s*+;|\)[ \t]*+(?:[()\r\n]|\Z)"
    rf"|;\s*+(?:{_PROPERTY}|[;()]|\Z))"
)
# Room for the longest game with a clock and a comment on each move.
_MAX_PIECES = 5 * MAX_STEPS
_PARSED = frozenset({"B", "W", "AB", "AW", "AE", "TB", "TW", "RU"})
_MAX_PARSED_LENGTH = 100_000
_NODE_START = re.compile(rf";\s*+{_PROPERTY}")


@dataclass(slots=True, eq=False)
class Node:
    line: int
    properties: Properties = field(default_factory=dict)
    children: list["Node"] = field(default_factory=list, repr=False)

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
            waiting += node.children


def parse_games(text: str) -> Iterator[Node]:
    """The root of each game, one game at a time."""
    scanner = _Scanner(text)
    while start := _GAME_START.search(text, scanner.position):
        scanner.position = start.start() + 1
        root = scanner.game()
        # An empty pair of brackets in the text around the games is not one of them.
        if root.properties or root.children:
            yield root


class _Scanner:
    def __init__(self, text: str) -> None:
        self.text = text
        self.position = 0
        self._line, self._counted = 1, 0
        self._pieces = 0

    def line(self) -> int:
        self._line += self.text.count("\n", self._counted, self.position)
        self._counted = self.position
        return self._line

    def game(self) -> Node:
        """Read up to the bracket that closes the game."""
        root = node = Node(self.line())
        forks: list[Node] = []
        in_root, self._pieces = True, 0
        while token := _TOKEN.search(self.text, self.position):
            self.position = token.end()
            self._count_piece()
            if token[0] == ";":
                if not in_root or root.properties:
                    node.children.append(node := Node(self.line()))
                    in_root = False
            elif token[0] == "(":
                forks.append(node)
                in_root = False
            elif token[0] == ")":
                if not forks:
                    return root
                node = forks.pop()
            elif token[0].endswith("[") and not self._read_property(node, token[1] or ""):
                raise self._cut_off(root, "inside")
        raise self._cut_off(root, "after")

    def _count_piece(self) -> None:
        self._pieces += 1
        if self._pieces > _MAX_PIECES:
            raise RecordError(
                f"line {self.line()}: a game may hold {_MAX_PIECES:,} nodes and values at most"
            )

    def _read_property(self, node: Node, written: str) -> bool:
        name = written if written.isupper() else re.sub("[a-z]", "", written) or written.upper()
        values = node.properties.setdefault(name, []) if name else []
        while value := _VALUE.match(self.text, self.position):
            end = self._end_of_text(value.end()) if name in _TEXTS else value.end()
            if name in _PARSED and end - 1 - self.position > _MAX_PARSED_LENGTH:
                most = f"{_MAX_PARSED_LENGTH:,} characters at most"
                raise RecordError(f"line {self.line()}: a value of {name} may hold {most}")
            values.append(self.text[self.position : end - 1])
            more = _NEXT_VALUE.match(self.text, end)
            self.position = more.end() if more else end
            if not more:
                return True
            self._count_piece()
        return False

    def _end_of_text(self, end: int) -> int:
        """Pass over each closing bracket that no SGF follows, unless that would swallow a node."""
        while not _SURELY_SYNTAX.match(self.text, end):
            further = _VALUE.match(self.text, end)
            if not further or _NODE_START.search(self.text, end, further.end()):
                break
            end = further.end()
        return end

    def _cut_off(self, root: Node, where: str) -> RecordError:
        nodes = list(root.main_line())
        moves = sum("B" in node.properties or "W" in node.properties for node in nodes)
        place = f"{where} move {moves}" if moves else "before the first move"
        if any(len(node.children) > 1 for node in nodes):
            place = "inside a variation"
        return RecordError(f"line {self.line()}: the file ends too early, {place}")
