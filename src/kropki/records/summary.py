"""The figures that `kropki score` prints and the server's API answers with."""

from typing import Any

from kropki.rules.referee import Referee


def summarise(referee: Referee) -> dict[str, Any]:
    settings = referee.settings
    figures = zip(referee.area, referee.sheet.captured, referee.scores, strict=True)
    return {
        "width": settings.width,
        "height": settings.height,
        "rules": referee.rules.name,
        "over": referee.outcome is not None,
        "winners": list(referee.outcome.winners) if referee.outcome else [],
        "players": [
            {
                "name": settings.name_of(player),
                "area": _plain(area),
                "captured": captured,
                "score": _plain(score),
            }
            for player, (area, captured, score) in enumerate(figures)
        ],
    }


def _plain(number: float) -> float:
    return int(number) if number == int(number) else number
