"""The names, the result and the like, which FF[4] lets stand in any one node of a game."""

from kropki.records.errors import excerpt
from kropki.records.messages import Warn
from kropki.records.sgf.names import GAME_INFO, ROOT
from kropki.records.sgf.syntax import GameTree

_GATHERED = frozenset({*ROOT, *GAME_INFO})
_SINGLE = frozenset({*ROOT, "RU", "KM", "PB", "PW", "RE"})


def gather_in_root(tree: GameTree) -> None:
    """Move these properties from the main line to the root. Of two values, the first counts."""
    root = tree.root
    for node in root.main_line():
        for name in [name for name in node.properties if name in _GATHERED]:
            given = [value for value in node.properties[name] if value.strip()]
            if given and not root.first(name):
                written = node.properties.pop(name)
                root.properties[name] = given if name in _SINGLE else written
            other = next((value for value in given if value.strip() != root.first(name)), None)
            if name in _SINGLE and other:
                text = f"{name}[{excerpt(other)}]"
                tree.warnings.add(Warn.REPEATED_PROPERTY, node.line, text=text)
