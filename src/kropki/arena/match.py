"""A match: play the games that are still missing, and count each once."""

from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path

from kropki.arena.folder import MatchFolder
from kropki.arena.game import play_game
from kropki.arena.plan import Plan
from kropki.arena.ratings import Sprt
from kropki.arena.sides import check_sides, is_builtin, read_networks
from kropki.arena.sides.builtin import Networks
from kropki.arena.standings import Standings, describe_game
from kropki.arena.workers import LocalWorkers, Workers
from kropki.engine.compiling import warm_up_aloud


def play_match(
    plan: Plan,
    games: int,
    *,
    workers: Workers | None = None,
    networks: Networks | None = None,
    test: Sprt | None = None,
    save_to: Path | None = None,
    progress: Callable[[str], None] = lambda line: None,
) -> Standings:
    """Play `games` games, or fewer if the test is decided. Those in `save_to` are not repeated."""
    check_sides(plan)
    play = partial(play_game, plan, networks=networks or read_networks(plan))
    standings = Standings(plan, test)
    folder = MatchFolder(save_to, plan) if save_to else None
    if folder and folder.results:
        standings.results = {n: result for n, result in folder.results.items() if n < games}
        progress(f"Resuming with {len(standings.results)} of {games} games played.")
    if standings.decided or len(standings.results) == games:
        return standings
    if any(map(is_builtin, plan.sides)):
        warm_up_aloud(progress)  # Here, or each worker would compile the engine.
    missing = (number for number in range(games) if number not in standings.results)
    workers = workers or LocalWorkers(1)
    with closing(workers.run(play, missing, plan.threads)) as played_games:
        for played in played_games:
            if folder:
                folder.add(played)
            standings.results[played.result.number] = played.result
            progress(describe_game(played.result, standings, games))
            if standings.decided:
                break
    return standings
