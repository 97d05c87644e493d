"""Who meets whom in the next round, and who moves first. It depends on nothing but the tournament.

A round robin follows Berger's tables. A Swiss round is a maximum-weight matching, by NetworkX,
whose weights put the aims of the Dutch system in order.
"""

from collections.abc import Iterable
from itertools import combinations, groupby
from typing import NamedTuple

from kropki.app.tournaments.standings import Standing, scores
from kropki.app.tournaments.state import Board, Tournament

_Pair = tuple[int, int]
_BYE = -1
_DIGIT = 10**8
"""More than any one kind of cost can add up to in a round, so that each outweighs the next."""


def most_rounds(players: int) -> int:
    """After so many, everyone has met everyone."""
    return players - 1 + players % 2


def next_round(tournament: Tournament) -> list[Board]:
    """Its boards, with no games yet. None at all if nobody is left to play."""
    return _swiss(tournament) if tournament.system == "swiss" else _round_robin(tournament)


def _round_robin(tournament: Tournament) -> list[Board]:
    """Everyone rests once where the number is odd, for no point. A withdrawn rival gives one."""
    count, index, active = len(tournament.entrants), len(tournament.rounds), tournament.active
    last = most_rounds(count)
    middle = index * (last + 1) // 2 % last
    pairs = [(last, middle) if index % 2 else (middle, last)]
    pairs += [((middle + k) % last, (middle - k) % last) for k in range(1, (last + 1) // 2)]
    games, byes = [], []
    for pair in pairs:
        present = tuple(player for player in pair if player in active)
        if len(present) == 2:
            games.append(Board(players=pair))
        elif present and count in pair:
            byes.append(Board(players=present, result=(0,)))
        elif present:
            (absent,) = set(pair) - set(present)
            byes.append(Board(players=present, result=(1,), forfeit=True, absent=absent))
    return games + byes


class _Player(NamedTuple):
    number: int
    rank: int
    half_points: int
    ideal_gap: int
    """In rank, to the rival: the top half of those with equal points meets the bottom half."""
    met: set[int | None]
    seats: list[int]
    unplayed: int
    """Their byes, forfeits and missed rounds."""

    @property
    def balance(self) -> int:
        """How many more games they have begun than their rivals have."""
        return self.seats.count(0) - self.seats.count(1)

    @property
    def wish(self) -> int:
        """Positive to move first, negative to move second. At 3 it should not be refused."""
        if not self.seats:
            return 0
        alternate = 1 if self.seats[-1] else -1
        if abs(self.balance) > 1:
            return -3 if self.balance > 0 else 3
        if self.seats[-2:] in ([0, 0], [1, 1]):
            return 3 * alternate
        return -2 * self.balance or alternate


def _swiss(tournament: Tournament) -> list[Board]:
    players = _ranked(tournament)
    costs = {
        (one.rank, other.rank): _cost(one, other)
        for one, other in combinations(players, 2)
        if other.number not in one.met
    }
    if len(players) % 2:
        costs |= {(_BYE, player.rank): _bye_cost(player, players) for player in players}
    pairs = _cheapest(costs)
    rounds_done = len(tournament.rounds)
    # Until each has met half the field, another round is sure to exist, by Dirac's theorem.
    if len(players) // 2 <= rounds_done + 1 < (tournament.planned_rounds or 0):
        pairs = _leaving_a_round(pairs, costs)
    games = [pair for pair in pairs if _BYE not in pair]
    boards = [Board(players=_seated(players[a], players[b], n)) for n, (a, b) in enumerate(games)]
    paired = {rank for pair in games for rank in pair}
    byes = [Board(players=(p.number,), result=(1,)) for p in players if p.rank not in paired]
    return boards + byes if boards else []


def _ranked(tournament: Tournament) -> list[_Player]:
    def order(row: Standing) -> tuple[float, float]:
        return -row.points, -(tournament.entrants[row.player].rating or 0)

    everyone = scores(tournament)
    rows = sorted((everyone[player] for player in tournament.active), key=order)
    players: list[_Player] = []
    for points, group in groupby(rows, lambda row: row.points):
        equals = list(group)
        for row in equals:
            met = {pairing.rival for pairing in row.pairings.values()}
            seats = [pairing.seat for pairing in row.pairings.values() if pairing.played]
            unplayed, gap = len(tournament.rounds) - len(seats), len(equals) // 2
            players.append(
                _Player(row.player, len(players), int(2 * points), gap, met, seats, unplayed)
            )
    return players


def _cost(higher: _Player, lower: _Player) -> int:
    clash = min(abs(higher.wish), abs(lower.wish)) if higher.wish * lower.wish > 0 else 0
    apart = higher.half_points - lower.half_points
    off_rank = lower.rank - higher.rank - (0 if apart else higher.ideal_gap)
    return _in_order(0, clash == 3, apart**2, clash, off_rank**2)


def _bye_cost(player: _Player, players: list[_Player]) -> int:
    """It goes to the last of those with the fewest points, and a second one only if it must."""
    lowest = players[-1]
    ahead = player.half_points - lowest.half_points
    from_last = (lowest.rank - player.rank) * len(players) ** 2
    return _in_order(None in player.met, 0, (ahead + 2) ** 2, 4 * player.unplayed, from_last)


def _in_order(*costs: int) -> int:
    return sum(cost * _DIGIT**power for power, cost in enumerate(reversed(costs)))


def _cheapest(costs: dict[_Pair, int], without: Iterable[_Pair] = ()) -> list[_Pair]:
    """As many of these pairs as can be, with nobody in two, at the least cost."""
    # NetworkX is slow to import, and most servers never pair a round.
    import networkx

    graph: networkx.Graph[int] = networkx.Graph()
    graph.add_weighted_edges_from((*pair, _DIGIT**6 - cost) for pair, cost in costs.items())
    graph.remove_edges_from(without)
    matching = networkx.max_weight_matching(graph, maxcardinality=True)
    return sorted((min(pair), max(pair)) for pair in matching)


def _leaving_a_round(best: list[_Pair], costs: dict[_Pair, int]) -> list[_Pair]:
    """In a small field the best pairs may leave none for the next round. Then others are taken."""
    once = {pair: cost for pair, cost in costs.items() if cost < _in_order(1, 0, 0, 0, 0)}
    for given_up in [[], *([pair] for pair in reversed(best))]:
        pairs = _cheapest(once, without=given_up)
        if len(pairs) == len(_cheapest(once, without=pairs)) == len(best):
            return pairs
    return best


def _seated(higher: _Player, lower: _Player, board: int) -> _Pair:
    """The stronger wish is granted, or else the higher player's. With none, boards alternate."""
    lead = higher.wish - lower.wish or lower.balance - higher.balance or higher.wish
    first = lead > 0 if lead else board % 2 == 0
    return (higher.number, lower.number) if first else (lower.number, higher.number)
