"""A well-formed request for each row of the table that needs more than its route."""

import json
from typing import Any, NamedTuple

from kropki.app.learning.puzzles import COLLECTION
from tests.app.collection.helpers import batch, sgf
from tests.server.helpers import PASSWORD, Person, ok
from tests.server.permissions.cast import CUP, SMALL, new_name

USE_UP_THE_CALLER = {
    "POST /page/identity",
    "POST /api/accounts",
    "POST /api/sessions",
    "DELETE /api/sessions/current",
    "POST /page/account/recover",
    "POST /page/account/delete",
}
"""These change who the caller is, so each is tried by someone new."""
PUZZLE = json.loads(COLLECTION.read_bytes())[0]["id"]
PROXIED = {"x-forwarded-for": "127.0.0.1"}
NO_REVIEW = "0" * 64


class Call(NamedTuple):
    body: Any = None
    ids: tuple = ()
    """For the route's parameters, in order."""
    query: str = ""
    headers: dict | None = None
    status: int | None = None
    """A refusal that only the handler gives, where success would take the engine or a desktop."""


def calls(club, me):
    """Some are functions, since making them uses something up."""
    other, record = club.other, {"record": club.record}
    game, study, bot = (me.game,), (me.study,), (me.bot,)
    proof, turn = {"password": PASSWORD}, record | {"turn": {"point": [2, 2]}}
    dot, patch = {"number": 0, "x": 0, "y": 0}, [[["comment"], "Mine"]]

    def new_member():
        return Person(club.server).sign_up(new_name()).account

    return {
        "POST /api/games": Call(SMALL),
        "GET /api/games/{id}": Call(ids=(other.game,)),
        "GET /api/games/{id}/events": Call(ids=(other.game,)),
        "GET /api/games/{id}/record": Call(ids=(other.game,)),
        "POST /api/games/{id}/moves": Call(dot, game),
        "POST /api/games/{id}/moves, another's": Call(dot, (other.game,)),
        "POST /api/games/{id}/actions, chat": Call({"action": "chat", "text": "hi"}, (other.game,)),
        "POST /api/games/{id}/actions, another's": Call({"action": "delete"}, (other.game,)),
        "SOCKET /page/games/{game_id}/live": Call(ids=(other.game,)),
        "POST /page/games/{game_id}/draft": Call({"point": [2, 2]}, game),
        "POST /page/games/{game_id}/grounding": Call(ids=game),
        "POST /page/games/{game_id}/count": Call({}, game),
        "POST /page/games/{game_id}/hint": Call(ids=game),
        "POST /page/games/{game_id}/hint, another's": Call(ids=(other.game,)),
        "POST /page/games/{game_id}/overlays/{layer}": Call(ids=(me.game, "danger")),
        "POST /api/challenges": Call({"name": other.account["name"], "game": SMALL}),
        "GET /page/players/{player}": Call(ids=(other.account["id"],)),
        "GET /page/member": Call(query=f"name={other.account['name']}"),
        "POST /page/members": Call({"ids": [other.account["id"]]}),
        "POST /api/tournaments": Call(CUP),
        "GET /api/tournaments/{id}": Call(ids=(club.cup,)),
        "GET /api/tournaments/{id}/record": Call(ids=(club.cup,)),
        "GET /api/tournaments/{id}/table": Call(ids=(club.cup,)),
        "POST /api/tournaments/{id}/actions, join": Call({"action": "join"}, (club.open_cup,)),
        "POST /api/tournaments/{id}/actions, another's": Call({"action": "end"}, (club.cup,)),
        "GET /page/tournaments/{id}": Call(ids=(club.cup,)),
        "POST /page/name": Call({"name": "A guest"}),
        "POST /page/identity": lambda: Call(ok(Person(club.server).post("/page/device-link"))),
        "POST /page/qr": Call({"link": "a link"}),
        "POST /api/accounts": lambda: Call({"name": new_name()} | proof),
        "POST /api/sessions": Call({"name": other.account["name"]} | proof),
        "DELETE /api/sessions/{id}": Call(ids=("0" * 16,)),
        "POST /page/account/password": Call(proof | {"new_password": PASSWORD}),
        "POST /page/account/recovery-code": Call(proof),
        "POST /page/account/recovery-code/check": Call({"code": "0"}),
        "POST /page/account/recover": lambda: Call({"code": new_member()["recovery_code"]} | proof),
        "POST /page/account/delete": Call(proof),
        "POST /page/backup": Call(club.backup.encode()),
        "POST /page/bots": lambda: Call({"name": new_name()}),
        "POST /page/bots/{bot_id}/token": Call(ids=bot),
        "POST /page/bots/{bot_id}/token, another's": Call(ids=(other.bot,)),
        "DELETE /page/bots/{bot_id}/token": Call(ids=bot),
        "DELETE /page/bots/{bot_id}/token, another's": Call(ids=(other.bot,)),
        "DELETE /page/bots/{bot_id}": Call(ids=bot),
        "POST /page/reports": Call({"about": {"game": other.game}}),
        "GET /page/moderation/acts": Call(query=f"player={other.bot}"),
        "POST /page/moderation/acts": Call({"action": "mute", "player": other.bot}),
        "POST /api/studies": Call(sgf().encode()),
        "GET /api/studies/{id}/record": Call(ids=(other.study,)),
        "GET /page/studies/{study_id}": Call(ids=(other.study,)),
        "POST /page/studies/{study_id}/name": Call({"name": "Mine"}, study),
        "POST /page/studies/{study_id}/name, another's": Call({"name": "Mine"}, (other.study,)),
        "POST /page/studies/{study_id}/delete": Call(ids=(me.spare_study,)),
        "POST /page/studies/{study_id}/delete, another's": Call(ids=(other.study,)),
        "POST /page/study/save": Call(club.record, query="version=a.1"),
        "POST /page/study/patch": Call(patch, query=f"id={me.study}&base={me.version}&version=b.1"),
        "POST /page/study/patch, another's": Call(
            patch, query=f"id={other.study}&base={other.version}&version=b.1"
        ),
        "POST /page/study/open": Call(club.record),
        "POST /page/study/frames": Call(record),
        "POST /page/study/move": Call(turn),
        "POST /page/study/draft": Call(turn),
        "POST /page/study/setup": Call(record),
        "POST /page/study/check": Call(record | {"former_setup": []}),
        "POST /page/study/endings": Call(record),
        "POST /page/study/export": Call(record, query="format=sgf&line=0&depth=0"),
        "POST /page/study/diagram": Call(record, query="format=svg"),
        "POST /page/study/play-on": Call(record | {"table": {}}),
        "POST /page/handover/{name}": Call(ids=("0" * 22,), status=404),
        "POST /page/collection/import": Call(batch({"a.sgf": sgf()})),
        "POST /page/collection/search": Call({}),
        "GET /page/collection/games/{game}": Call(ids=(me.collected,)),
        "POST /page/collection/games/{game}/remove": Call(ids=(me.collected,)),
        "POST /page/collection/remove": Call({"search": {}, "count": 0}),
        "POST /page/study/analysis": Call(record),
        "POST /page/study/overlays/{layer}": Call(record, ("danger",)),
        "POST /page/study/review": Call(record),
        "POST /page/reviews/{key}": Call({"seats": []}, (NO_REVIEW,), status=404),
        "POST /page/reviews/{key}/stop": Call(ids=(NO_REVIEW,)),
        "GET /page/reviews/{key}/{depth}": Call(ids=(NO_REVIEW, 0), status=404),
        "POST /page/reviews/{key}/{depth}": Call({"point": [0, 0]}, (NO_REVIEW, 0), status=404),
        "POST /page/puzzles/{puzzle}/refutation": Call({"points": [[0, 7]]}, (PUZZLE,)),
        "POST /page/progress/{name}": Call(ids=("lesson:first",)),
        "POST /page/sharing": Call({"on": False}),
        "POST /page/sharing, through a proxy": Call({"on": False}, headers=PROXIED),
        "GET /metrics, through a proxy": Call(headers=PROXIED),
    }
