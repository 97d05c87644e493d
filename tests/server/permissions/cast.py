"""A caller in each role, with things of their own."""

from itertools import count

from tests.app.collection.helpers import batch, sgf
from tests.server.helpers import Person, ok

ROLES = ("stranger", "guest", "member", "banned", "bot", "moderator")
SMALL = {"width": 5, "height": 5, "rules": "sport"}
CUP = {"name": "Cup", "system": "round-robin", "game": SMALL}
_NUMBERS = count(1)


def new_name():
    return f"Caller {next(_NUMBERS)}"


class Club:
    """`other` is a moderator. Their things stand in for those that a role cannot have."""

    def __init__(self, server):
        self.server, self.other = server, Person(server).sign_up(new_name())
        other = self.other
        self._grant(other)
        self._equip(other, "moderator")
        self.record = ok(other.get(f"/api/games/{other.game}/record"))
        self.backup = ok(other.get("/page/backup"))["file"]
        self.open_cup, self.cup = (ok(other.post("/api/tournaments", json=CUP))["id"] for _ in "12")
        for person, action in ((other, "join"), (Person(server), "join"), (other, "start")):
            ok(person.post(f"/api/tournaments/{self.cup}/actions", json={"action": action}))

    def caller(self, role, *, equipped=True):
        person = self.other.make_bot(new_name()) if role == "bot" else Person(self.server)
        if role in ("member", "banned", "moderator"):
            person.sign_up(new_name())
        if equipped:
            self._equip(person, role)
        if role == "stranger":
            del person.http.headers["cookie"]
        if role == "moderator":
            self._grant(person)
        if role == "banned":
            ban = {"action": "ban", "player": person.account["id"]}
            ok(self.other.post("/page/moderation/acts", json=ban))
        return person

    def _equip(self, person, role):
        person.game = person.create(**SMALL)
        person.study, person.spare_study = (
            ok(person.post("/api/studies", content=sgf()))["id"] for _ in "12"
        )
        person.bot = person.make_bot(new_name()).id if hasattr(person, "account") else "-"
        if role == "bot":
            person.collected, person.version = self.other.collected, self.other.version
            return
        ok(person.post("/page/collection/import", content=batch({"a.sgf": sgf()})))
        person.collected = ok(person.post("/page/collection/search", json={}))["games"][0]["id"]
        person.version = ok(person.get(f"/page/studies/{person.study}"))["version"]

    def _grant(self, person):
        grant = "UPDATE accounts SET moderator = true WHERE visitor = :v"
        self.server.sql(grant, v=person.account["id"])
