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


def undo_changes(transaction: Transaction, changes: dict[str, list[int]]) -> None:
    """Take back the points of one game, by each visitor's rating before it and after it.

    Rating all later games anew would change the ratings of people who had no part in this one.
    """
    for visitor, now in transaction.lock_people(changes).items():
        before, after = changes[visitor]
        person, points = Person(now.name), after - before
        if now.rated_games > 1 and now.mu is not None and now.rating is not None:
            mu, rating = now.mu - points / _SCALE, now.rating - points
            person = now._replace(mu=mu, rating=rating, rated_games=now.rated_games - 1)
        transaction.update_person(visitor, person)
