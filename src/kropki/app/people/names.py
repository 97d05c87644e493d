"""A member's name is theirs alone, also against a guest who had it first."""

from collections.abc import Sequence
from dataclasses import replace

from kropki.app.errors import Refusal, RefusedError
from kropki.app.people.store import PeopleStore, Profile


async def check_name(people: PeopleStore, visitor: str | None, name: str) -> None:
    if (owner := (await people.owners([name])).get(name)) and owner.id != visitor:
        raise RefusedError(Refusal.NAME_TAKEN, name=name)


async def as_shown(people: PeopleStore, profiles: Sequence[Profile]) -> list[Profile]:
    """A guest whose name has since become a member's is nameless."""
    taken = await people.owners([profile.name for profile in profiles if not profile.member])
    return [replace(p, name="") if p.name in taken and not p.member else p for p in profiles]


async def shown_profile(people: PeopleStore, visitor: str) -> Profile | None:
    profile = await people.profile(visitor)
    return profile and (await as_shown(people, [profile]))[0]
