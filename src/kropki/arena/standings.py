"""What the games so far add up to, for people and for programs."""

from collections import defaultdict
from dataclasses import dataclass, field
from statistics import fmean, median

from kropki.arena import ratings
from kropki.arena.game import Result
from kropki.arena.plan import Plan
from kropki.records.native import Json

SIDE_LETTERS = "AB"


@dataclass
class Standings:
    plan: Plan
    test: ratings.Sprt | None = None
    results: dict[int, Result] = field(default_factory=dict)
    """By number, so that a game that was played twice still counts once."""

    @property
    def decided(self) -> bool:
        return ratings.verdict_at(self._llr()) != "undecided"

    def tally(self) -> tuple[int, int, int]:
        """Side 0's wins, losses and draws."""
        points = [result.points for result in self.results.values()]
        won, lost = points.count(1), points.count(0)
        return won, lost, len(points) - won - lost

    def summary(self) -> Json:
        """The fields of `kropki match --json`. There must be a game to count."""
        results = [self.results[number] for number in sorted(self.results)]
        games, players = len(results), self.plan.players
        points = sum(result.points for result in results)
        won, lost, drawn = self.tally()
        shares = ratings.share_interval(points, games)
        elos = [ratings.elo_at(share, players) for share in shares]
        margins = [result.margin for result in results if not result.forfeit]
        llr = self._llr()
        return {
            "sides": list(self.plan.sides),
            "games": games,
            "wins": [won, lost],
            "draws": drawn,
            "share": round(points / games, 4),
            "share_interval": [round(share, 4) for share in shares],
            # Adding 0 turns a rounded -0.0 into 0.0.
            "elo": round(ratings.estimate_elo(points, games, players), 1) + 0,
            "elo_interval": [None if elo is None else round(elo, 1) for elo in elos],
            "median_margin": median(margins) if margins else None,
            "cpu_per_move": [self._cpu_per_move(side) for side in (0, 1)],
            "forfeits": [
                {"game": result.number + 1, "side": forfeit.side, "reason": forfeit.reason}
                for result in results
                if (forfeit := result.forfeit)
            ],
            "sprt": self.test and {"llr": round(llr, 2), "verdict": ratings.verdict_at(llr)},
        }

    def _cpu_per_move(self, side: int) -> float | None:
        moves = sum(result.moves[side] for result in self.results.values())
        seconds = sum(result.cpu_seconds[side] for result in self.results.values())
        return round(seconds / moves, 4) if moves else None

    def _llr(self) -> float:
        if self.test is None:
            return 0
        rounds = defaultdict(list)
        for result in self.results.values():
            rounds[self.plan.round_of(result.number)].append(result.points)
        whole = [fmean(games) for games in rounds.values() if len(games) == self.plan.players]
        return self.test.log_likelihood_ratio(whole, self.plan.players)


def describe_game(result: Result, standings: Standings, games: int) -> str:
    """A line of progress."""
    if result.forfeit:
        how = f"{SIDE_LETTERS[result.forfeit.side]} forfeits: it {result.forfeit.reason}"
    else:
        verb = {1.0: "wins", 0.0: "loses"}.get(result.points, "draws")
        how = f"A {verb} ({result.margin:+g})"
    won, lost, drawn = standings.tally()
    so_far = f"[{len(standings.results)}/{games}] +{won} -{lost} ={drawn}"
    return f"{so_far}  game {result.number + 1}: {how}"


def describe(summary: Json) -> list[str]:
    """A summary as lines of text."""
    (won, lost), shares = summary["wins"], "{:.1%} to {:.1%}".format(*summary["share_interval"])
    low, high = ("no limit" if elo is None else f"{elo:+.0f}" for elo in summary["elo_interval"])
    cpu = ("no move" if used is None else f"{used:.3f} s" for used in summary["cpu_per_move"])
    rows = [
        *zip(SIDE_LETTERS, summary["sides"], strict=True),
        ("Games", f"{summary['games']}: A won {won}, B won {lost}, {summary['draws']} drawn"),
        ("A's share", f"{summary['share']:.1%} (95% interval: {shares})"),
        ("Elo", f"{summary['elo']:+.0f} ({low} to {high})"),
        ("CPU a move", "A {}, B {}".format(*cpu)),
    ]
    if summary["median_margin"] is not None:
        rows.append(("Median margin", f"{summary['median_margin']:+g}"))
    if test := summary["sprt"]:
        bound = f"±{ratings.LLR_BOUND:.2f}"
        rows.append(("Sequential test", f"{test['verdict']} (LLR {test['llr']:+.2f} of {bound})"))
    for forfeit in summary["forfeits"]:
        side = SIDE_LETTERS[forfeit["side"]]
        rows.append(("Forfeit", f"game {forfeit['game']}: {side} {forfeit['reason']}"))
    return [f"{label:<16} {text}" for label, text in rows]
