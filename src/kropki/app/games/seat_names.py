"""Only a member sits under their name, and they do unless they choose another."""

from dataclasses import replace

from kropki.app.games.table.settings import TableSettings, settings_data
from kropki.app.people.store import PeopleStore
from kropki.records.native import from_data


async def with_rightful_names(people: PeopleStore, settings: TableSettings) -> TableSettings:
    """For names that nobody has just typed, such as those of a record or of the last game."""
    game = from_data(settings.game).settings
    holders = [seat.visitor or seat.kept_for for seat in settings.seats]
    names = [
        await rightful_name(people, holder, name, alone=holders.count(holder) == 1)
        for holder, name in zip(holders, game.names, strict=True)
    ]
    return settings.model_copy(update={"game": settings_data(replace(game, names=tuple(names)))})


async def rightful_name(people: PeopleStore, holder: str | None, name: str, *, alone: bool) -> str:
    """Another member's name is dropped. A seat is `alone` if its holder has no other."""
    if owner := (await people.owners([name])).get(name):
        name = owner.name if owner.id == holder else ""
    profile = await people.profile(holder) if holder and alone and not name else None
    return profile.name if profile and profile.member else name
