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
from kropki.arena.sides.own import OwnEngine, compile_engine

LEVELS = {f"level:{level}": level for level in range(1, 9)} | {"classic": 8}
OUTSIDE_ENGINES: dict[str, type[OutsideEngine]] = {
    "gtp": GtpEngine,
    "oppai": OppaiEngine,
    "kropla": KroplaEngine,
}


def check_sides(plan: Plan) -> None:
    """Refuse a side that does not exist, or that cannot play under this plan."""
    for name in plan.sides:
        protocol, _, command = name.partition(":")
        if protocol in OUTSIDE_ENGINES and command.strip():
            OUTSIDE_ENGINES[protocol].check(plan)
        elif name not in LEVELS and name != "greedy":
            outside = ", ".join(f"{protocol}:COMMAND" for protocol in OUTSIDE_ENGINES)
            raise MatchError(
                f"unknown side {name!r:.60}: choose from level:1 to level:8, classic, greedy, "
                + outside
            )


def prepare_sides(plan: Plan, progress: Callable[[str], None]) -> None:
    """Compile once, before several processes would each do it."""
    if any(name in LEVELS for name in plan.sides):
        progress("Loading the engine. The first time, it has to be compiled.")
        compile_engine()


def seat_side(plan: Plan, side: int, seed: int) -> Contestant:
    """A fresh contestant for one game. The caller closes it."""
    name = plan.sides[side]
    if name in LEVELS:
        return OwnEngine(LEVELS[name], plan, seed)
    if name == "greedy":
        return Greedy(seed)
    protocol, _, command = name.partition(":")
    return OUTSIDE_ENGINES[protocol](command, plan, seed)
