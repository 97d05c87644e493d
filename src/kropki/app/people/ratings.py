"""Ratings, by OpenSkill's Plackett-Luce model, which ranks any number of players."""

from collections.abc import Sequence

from kropki.app.people.store import Person, Transaction

# OpenSkill's own scale, stretched to look like the ratings that players know.
_BASE, _SCALE = 1000, 40


def update_ratings(
    transaction: Transaction, players: dict[str, str], places: Sequence[int]
) -> list[list[int]]:
    """Each player's rating before and after. `players` gives each visitor's name in the game."""
    # OpenSkill is slow to import, and most games are not rated.
    from openskill.models import PlackettLuce

    people, model = transaction.lock_people(players), PlackettLuce()
    teams = [[model.rating(people[visitor].mu, people[visitor].sigma)] for visitor in players]
    rated = model.rate(teams, ranks=[float(place) for place in places])
    changes = []
    for (visitor, seat_name), (new,) in zip(players.items(), rated, strict=True):
        old, rating = people[visitor], _BASE + _SCALE * new.ordinal()
        person = Person(old.name or seat_name, new.mu, new.sigma, rating, old.rated_games + 1)
        transaction.update_person(visitor, person)
        changes.append([round(_BASE if old.rating is None else old.rating), round(rating)])
    return changes
