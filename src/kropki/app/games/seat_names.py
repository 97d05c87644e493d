"""Only a member sits under their name, and they do unless they choose another."""

from collections.abc import Sequence

from kropki.app.games.table.settings import TableSettings
from kropki.app.people.store import PeopleStore


async def with_rightful_names(people: PeopleStore, settings: TableSettings) -> TableSettings:
    """For names that nobody has just typed, such as those of a record or of the last game."""
    holders = [seat.visitor or seat.kept_for for seat in settings.seats]
    names = await rightful_names(people, holders, [p["name"] for p in settings.game["players"]])
    game = settings.game | {"players": [{"name": name} for name in names]}
    return settings.model_copy(update={"game": game})


async def rightful_names(
    people: PeopleStore, holders: Sequence[str | None], names: Sequence[str]
) -> list[str]:
    """Another member's name is dropped. A member's only seat gets theirs, if it has none."""
    owners, rightful = await people.owners(names), []
    for holder, name in zip(holders, names, strict=True):
        if owner := owners.get(name):
            name = owner.name if owner.id == holder else ""
        if holder and not name and holders.count(holder) == 1:
            profile = await people.profile(holder)
            name = profile.name if profile and profile.member else ""
        rightful.append(name)
    return rightful
