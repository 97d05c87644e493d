"""Results that people wrote out, such as "Blue wins by resignation", in the page's languages.

Each word becomes a letter for its role, and the letters must form one of a few plain sentences.
Any unknown word, such as "not", leaves the result unread, which is safer than a wrong winner.
"""

import re
from collections.abc import Sequence

# B and W are the players, + wins, - loses, Q resigns, D is a draw and N a number. R, T and G say
# how: by resignation, time or grounding. In a sentence, S is the player named first, O the other.
_ROLES = {
    "B": r"b|blue|black|niebies\w+|czarn\w+|син\w+|ч[её]рн\w+|modr\w+|čern\w+",
    "W": r"w|red|white|czerwon\w+|bia[łl]\w+|красн\w+|бел\w+|červen\w+|bíl\w+",
    "+": r"\+|wins?|won|winner|victory|beats?|wygr\w+|zwyci\w+|побед\w+|выигр\w+|v[yý]hr\w+"
    r"|z?vítěz\w*",
    "-": r"loses?|lost|out|przegr\w+|проигр\w+|поражение|prohr\w+",
    "Q": r"resign(s|ed)|podda(ł\w*|li|je|ją)|сда(л|ю|ет|ёт)\w*|vzd(al|áv)\w*",
    "R": r"r|res|resign|resignation|poddani\w+|rezygnac\w+|сдач\w+|vzdán\w+|rezignac\w+",
    "T": r"t|time|timeout|timed|czas\w*|врем\w+|čas\w*",
    "G": r"g|grounding|uziemieni\w+|заземлени\w+|uzemněn\w+",
    "D": r"draw|drawn|tie|tied|jigo|remis|ничья|remíza",
    "N": r"\d{1,6}([.,]\d{1,2})?",
    "": r"by|on|of|to|the|a|is|has|with|over|against|after|ran|game|player|points?|dots?|forfeit|f"
    r"|agreed|agreement|przez|na|się|o|punkt\w*|по|на|в|с|очк\w+|точ\w+|se|bod\w*",
}
_ROLE_PATTERNS = [(role, re.compile(words)) for role, words in _ROLES.items()]
_WORD = re.compile(r"\d+(?:[.,]\d+)?|\w+|[+?]")
_HOW = r"(?:[RTG]-?)?N?"
_WIN = re.compile(rf"(?:S\+|\+S)(?:O[Q-]?)?{_HOW}")
_LOSS = re.compile(rf"(?:ST?[Q-]|[Q-]S)(?:O\+?)?{_HOW}")
_CHESS_STYLE = {"1-0": "B+", "0-1": "W+", "1/2-1/2": "0", "½-½": "0", "0.5-0.5": "0"}
_MAX_LENGTH = 200


def in_standard_form(written: str, names: Sequence[str]) -> str | None:
    """The result as SGF would have it, such as `B+R`."""
    if len(written) > _MAX_LENGTH:
        return None
    if standard := _CHESS_STYLE.get("".join(written.split())):
        return standard
    words = _WORD.findall(written.lower())
    name_words = [set(_WORD.findall(name[:_MAX_LENGTH].lower())) for name in names]
    roles = "".join(_role(word, name_words) for word in words)
    if roles == "D":
        return "0"
    named = re.search("[BW]", roles)
    if not named:
        return None
    subject, other = named[0], "BW".replace(named[0], "")
    sentence = re.sub(f"{other}+", "O", re.sub(f"{subject}+", "S", roles))
    if not (_WIN.fullmatch(sentence) or _LOSS.fullmatch(sentence)):
        return None
    winner = subject if _WIN.fullmatch(sentence) else other
    how = re.search("[RTG]", roles.replace("Q", "R"))
    margin = next((word for word in words if _role(word, name_words) == "N"), "")
    return f"{winner}+{how[0] if how else margin}"


def _role(word: str, name_words: Sequence[set[str]]) -> str:
    """A word of one player's name stands for that player, and one that both share for nobody."""
    owners = [colour for colour, own in zip("BW", name_words, strict=True) if word in own]
    usual = next((role for role, words in _ROLE_PATTERNS if words.fullmatch(word)), None)
    if usual is None:
        return "?" if not owners else owners[0] if len(owners) == 1 else ""
    # In a game where Red's name is Black, "Black wins" could mean either player.
    return "?" if usual in ("B", "W") and owners and usual not in owners else usual
