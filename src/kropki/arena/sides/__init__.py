"""Who can play in a match, by the names that the command line gives them.

Start with `agent`, the interface. `builtin` and `greedy` play in this process. `gtp`, `oppai` and
`kropla` are clients of `external` engines. A new protocol is an entry in EXTERNAL_ENGINES.
"""

from kropki.arena.errors import MatchError
from kropki.arena.plan import Plan
from kropki.arena.sides.agent import Agent
from kropki.arena.sides.builtin import BuiltinEngine, Networks, read_network
from kropki.arena.sides.external import ExternalEngine
from kropki.arena.sides.greedy import Greedy
from kropki.arena.sides.gtp import GtpEngine
from kropki.arena.sides.kropla import KroplaEngine
from kropki.arena.sides.oppai import OppaiEngine

LEVELS = {f"level:{level}": level for level in range(1, 9)}
TOP_LEVEL = 8
EXTERNAL_ENGINES: dict[str, type[ExternalEngine]] = {
    "gtp": GtpEngine,
    "oppai": OppaiEngine,
    "kropla": KroplaEngine,
}


def is_learned(name: str) -> bool:
    return name == "learned" or (name.startswith("learned:") and name != "learned:")


def is_builtin(name: str) -> bool:
    return name in LEVELS or name == "classic" or is_learned(name)


def read_networks(plan: Plan) -> Networks:
    return {name: read_network(name, plan) for name in plan.sides if is_learned(name)}


def check_sides(plan: Plan) -> None:
    """Refuse a side that does not exist, or that cannot play under this plan."""
    for name in plan.sides:
        protocol, _, command = name.partition(":")
        if protocol in EXTERNAL_ENGINES and command.strip():
            EXTERNAL_ENGINES[protocol].check(plan)
        elif not is_builtin(name) and name != "greedy":
            external = ", ".join(f"{protocol}:COMMAND" for protocol in EXTERNAL_ENGINES)
            raise MatchError(
                f"unknown side {name!r:.60}: choose from level:1 to level:8, classic, learned, "
                f"learned:FILE, greedy, {external}"
            )


def new_agent(plan: Plan, side: int, seed: int, networks: Networks) -> Agent:
    """A fresh agent for one game. The caller closes it."""
    name = plan.sides[side]
    if name in LEVELS:
        return BuiltinEngine(LEVELS[name], plan, seed)
    if is_builtin(name):
        return BuiltinEngine(TOP_LEVEL, plan, seed, networks.get(name) or "classic")
    if name == "greedy":
        return Greedy(seed)
    protocol, _, command = name.partition(":")
    return EXTERNAL_ENGINES[protocol](command, plan, seed)
