"""What is stored of a person."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple, Protocol


@dataclass
class Profile:
    id: str
    name: str
    rating: float | None
    """None until their first rated game."""
    rated_games: int
    member: bool = False
    """Whether they have an account, and so their name to themselves. A bot has one too."""
    bot: bool = False
    moderator: bool = False


class Person(NamedTuple):
    name: str = ""
    mu: float | None = None
    sigma: float | None = None
    """With `mu`, OpenSkill's estimate of their strength, from which `rating` follows."""
    rating: float | None = None
    rated_games: int = 0


class PeopleStore(Protocol):
    async def profile(self, visitor: str) -> Profile | None: ...

    async def rename(self, visitor: str, name: str) -> None:
        """A guest. A member's name stays."""

    async def owners(self, names: Collection[str]) -> dict[str, Profile]:
        """For each name that is a member's, or could be taken for it, that member."""

    async def any_deleted(self, visitors: Collection[str]) -> bool:
        """Whether one of them had an account, and it has been deleted."""

    async def ranking(self, limit: int) -> list[Profile]:
        """Those who have a rating, the highest first."""


class Transaction(Protocol):
    """What can be changed together with a game's end: all of it is stored, or none."""

    def lock_people(self, ids: Collection[str]) -> dict[str, Person]: ...

    def update_person(self, visitor: str, person: Person) -> None: ...
