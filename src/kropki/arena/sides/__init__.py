"""Who can play in a match, by the names that the command line gives them."""

from collections.abc import Callable

from kropki.arena.errors import MatchError
from kropki.arena.plan import Plan
from kropki.arena.sides.contestant import Contestant
from kropki.arena.sides.greedy import Greedy
from kropki.arena.sides.gtp import GtpEngine
from kropki.arena.sides.kropla import KroplaEngine
from kropki.arena.sides.oppai import OppaiEngine
from kropki.arena.sides.outside import OutsideEngine
from kropki.arena.sides.own import Networks, OwnEngine, read_network
from kropki.engine.compiling import warm_up_aloud

LEVELS = {f"level:{level}": level for level in range(1, 9)}
TOP_LEVEL = 8
OUTSIDE_ENGINES: dict[str, type[OutsideEngine]] = {
    "gtp": GtpEngine,
    "oppai": OppaiEngine,
    "kropla": KroplaEngine,
}


def _is_learned(name: str) -> bool:
    return name == "learned" or (name.startswith("learned:") and name != "learned:")


def _is_own(name: str) -> bool:
    return name in LEVELS or name == "classic" or _is_learned(name)


def read_networks(plan: Plan) -> Networks:
    return {name: read_network(name, plan) for name in plan.sides if _is_learned(name)}


def check_sides(plan: Plan) -> None:
    """Refuse a side that does not exist, or that cannot play under this plan."""
    for name in plan.sides:
        protocol, _, command = name.partition(":")
        if protocol in OUTSIDE_ENGINES and command.strip():
            OUTSIDE_ENGINES[protocol].check(plan)
        elif not _is_own(name) and name != "greedy":
            outside = ", ".join(f"{protocol}:COMMAND" for protocol in OUTSIDE_ENGINES)
            raise MatchError(
                f"unknown side {name!r:.60}: choose from level:1 to level:8, classic, learned, "
                f"learned:FILE, greedy, {outside}"
            )


def prepare_sides(plan: Plan, progress: Callable[[str], None]) -> None:
    """Compile once, before several processes would each do it."""
    if any(map(_is_own, plan.sides)):
        warm_up_aloud(progress)


def seat_side(plan: Plan, side: int, seed: int, networks: Networks) -> Contestant:
    """A fresh contestant for one game. The caller closes it."""
    name = plan.sides[side]
    if name in LEVELS:
        return OwnEngine(LEVELS[name], plan, seed)
    if _is_own(name):
        return OwnEngine(TOP_LEVEL, plan, seed, networks.get(name) or "classic")
    if name == "greedy":
        return Greedy(seed)
    protocol, _, command = name.partition(":")
    return OUTSIDE_ENGINES[protocol](command, plan, seed)
