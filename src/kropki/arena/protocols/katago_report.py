"""A search's results under KataGo's names, for the analysis protocol and GTP alike.

Every figure is from the side of the player on turn.
"""

from kropki.arena.protocols import notation
from kropki.arena.protocols.katago_game import KataGoGame
from kropki.engine.analysis import Analysis
from kropki.engine.chances import prospects, settled_winners, win_chances
from kropki.records.native import Json
from kropki.rules.referee import Referee


def report(game: KataGoGame, analysis: Analysis, *, with_ownership: bool) -> Json:
    referee = game.referee
    height, winners = referee.settings.height, settled_winners(referee)
    choices = [
        (choice, prospect)
        for choice, prospect in zip(analysis.choices, prospects(referee, analysis), strict=True)
        if not game.variant.forbids(referee, choice.point)
    ]
    visits = sum(choice.visits for choice, _ in choices)
    result = {
        "chosenMove": notation.write_move(game.allowed_instead_of(analysis.move), height),
        "resignReasonable": bool(winners) and referee.turn not in winners,
        "rootInfo": _root_info(referee, analysis),
        "moveInfos": [
            {
                "move": choice.point.name(height),
                "visits": choice.visits,
                "winrate": round(prospect.win, 4),
                "scoreLead": round(prospect.lead, 2),
                "prior": round(choice.visits / visits, 4),
                "order": order,
                "pv": [point.name(height) for point in choice.line],
            }
            for order, (choice, prospect) in enumerate(choices)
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
        "rootInfo": _root_info(referee, None),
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


def _root_info(referee: Referee, analysis: Analysis | None) -> Json:
    scores, visits = (analysis.scores, analysis.playouts) if analysis else (referee.scores, 0)
    rivals = set(range(len(scores))) - {referee.turn}
    lead = scores[referee.turn] - max(scores[rival] for rival in rivals - referee.out or rivals)
    return {
        "currentPlayer": notation.write_player(referee.turn),
        "winrate": round(win_chances(referee, analysis)[referee.turn], 4),
        "scoreLead": round(lead, 2),
        "visits": visits,
        "weight": visits,
    }


def _side(referee: Referee, owner: int | None) -> float:
    return 0.0 if owner is None else 1.0 if owner == referee.turn else -1.0
