"""A search's results under KataGo's names, for the analysis protocol and GTP alike.

Every figure is from the side of the player on turn.
"""

from math import sqrt, tanh

from kropki.arena.adjudication import wins_by_grounding
from kropki.arena.protocols import notation
from kropki.arena.protocols.katago_game import KataGoGame
from kropki.engine.analysis import Analysis
from kropki.records.native import Json
from kropki.rules.decided import sure_winners
from kropki.rules.referee import Referee

LEAD_SCALE = 0.1
"""The scale of the logistic curve in `_win_chance`. docs/matches.md says how it was fitted."""


def report(game: KataGoGame, analysis: Analysis, *, with_ownership: bool) -> Json:
    referee = game.referee
    height, known = referee.settings.height, _known_result(referee)
    choices = [c for c in analysis.choices if not game.variant.forbids(referee, c.point)]
    visits = sum(choice.visits for choice in choices)
    result = {
        "chosenMove": notation.write_move(game.allowed_instead_of(analysis.move), height),
        "resignReasonable": known == 0,
        "rootInfo": _root_info(referee, analysis.scores, known, analysis.playouts),
        "moveInfos": [
            {
                "move": choice.point.name(height),
                "visits": choice.visits,
                # A won game can still be thrown away by a dot, but a lost one stays lost.
                "winrate": 0.0 if known == 0 else _win_chance(referee, choice.margin),
                "scoreLead": round(choice.margin, 2),
                "prior": round(choice.visits / visits, 4),
                "order": order,
                "pv": [point.name(height) for point in choice.line],
            }
            for order, choice in enumerate(choices)
        ],
    }
    if with_ownership:
        result["ownership"] = [
            round(_side(referee, owner) * chance, 3)
            for owners, chances in zip(analysis.owners, analysis.certainty, strict=True)
            for owner, chance in zip(owners, chances, strict=True)
        ]
    return result


def final_report(referee: Referee, *, with_ownership: bool) -> Json:
    """The same for a game that is over, which needs no search and has no move."""
    sheet = referee.sheet
    result: Json = {
        "resignReasonable": False,
        "rootInfo": _root_info(referee, tuple(referee.scores), _known_result(referee), 0),
        "moveInfos": [],
    }
    if with_ownership:
        marks = (sheet.control[cell] for cell in sheet.cells())
        result["ownership"] = [_side(referee, mark - 1 if mark else None) for mark in marks]
    return result


def as_gtp(result: Json) -> str:
    """The lines that answer `kata-search_analyze`. The first is empty, as in KataGo."""
    parts = []
    for info in result["moveInfos"]:
        parts.append("info")
        for key, value in info.items():
            parts += [key, *value] if key == "pv" else [key, value]
    if parts and "ownership" in result:
        parts += ["ownership", *result["ownership"]]
    lines = [" ".join(map(str, parts))] if parts else []
    return "\n".join(["", *lines, f"play {result['chosenMove']}"])


def _root_info(
    referee: Referee, scores: tuple[float, ...], known: float | None, visits: int
) -> Json:
    rivals = set(range(len(scores))) - {referee.turn}
    lead = scores[referee.turn] - max(scores[rival] for rival in rivals - referee.out or rivals)
    return {
        "currentPlayer": notation.write_player(referee.turn),
        "winrate": _win_chance(referee, lead) if known is None else known,
        "scoreLead": round(lead, 2),
        "visits": visits,
        "weight": visits,
    }


def _known_result(referee: Referee) -> float | None:
    """The share of the win that the player on turn gets, if the rules alone settle that."""
    winners = sure_winners(referee)
    if not winners and referee.rules.grounding:
        winners = tuple(player for player in (0, 1) if wins_by_grounding(referee, player))
    return (referee.turn in winners) / len(winners) if winners else None


def _win_chance(referee: Referee, lead: float) -> float:
    """The logistic curve, in a form that no lead makes overflow."""
    scale = LEAD_SCALE * sqrt(referee.sheet.free)
    return round((1 + tanh(lead / scale / 2)) / 2, 4)


def _side(referee: Referee, owner: int | None) -> float:
    return 0.0 if owner is None else 1.0 if owner == referee.turn else -1.0
