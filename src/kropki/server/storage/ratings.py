"""Ratings, which change in the transaction that ends a rated game, and so exactly once."""

from sqlalchemy import Connection, select, update

from kropki.rules.outcome import places
from kropki.server.storage.schema import visitors
from kropki.server.tables.table import Table

# openskill's own scale, stretched to look like the ratings that players know.
_BASE, _SCALE = 1000, 40


def rate(connection: Connection, table: Table) -> list[list[int]] | None:
    """Each player's rating before and after.

    None for a game in which someone never put a dot, which says nothing about anyone's strength.
    """
    from openskill.models import PlackettLuce

    referee = table.referee
    assert referee.outcome
    if len({move.player for move in referee.moves if move.point}) < len(table.seats):
        return None
    # Locking in one order keeps two games that end together from deadlocking.
    query = select(visitors).where(visitors.c.id.in_(table.people)).order_by(visitors.c.id)
    rows = {row.id: row for row in connection.execute(query.with_for_update(key_share=True))}
    players = [rows[seat.visitor] for seat in table.seats]
    model = PlackettLuce()
    teams = [[model.rating(player.mu, player.sigma)] for player in players]
    ranks = [float(place) for place in places(referee.outcome, referee.out)]
    rated = zip(players, referee.settings.names, model.rate(teams, ranks=ranks), strict=True)
    changes = []
    for player, seat_name, (new,) in rated:
        rating = _BASE + _SCALE * new.ordinal()
        figures = {"mu": new.mu, "sigma": new.sigma, "rating": rating}
        connection.execute(
            update(visitors)
            .where(visitors.c.id == player.id)
            .values(name=player.name or seat_name, rated_games=player.rated_games + 1, **figures)
        )
        changes.append([round(_BASE if player.rating is None else player.rating), round(rating)])
    return changes
