"""The first stored form of a tournament, which every later release must open."""

import json

from kropki.app.games.table.loading import load_table
from kropki.app.tournaments.state import Tournament
from kropki.app.tournaments.views import state
from tests.helpers import FIXTURES


def test_the_first_stored_tournament_and_its_game_open():
    first = json.loads((FIXTURES / "tournament-1.json").read_text(encoding="utf-8"))

    answer, table = (
        state(Tournament.model_validate(first["stored"])),
        load_table("", first["game"], []),
    )

    assert {name: answer[name] for name in first["answer"]} == first["answer"]
    assert (table.status, table.tournament.round, table.due) == ("live", 2, 160)
