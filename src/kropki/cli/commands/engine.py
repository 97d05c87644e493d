"""`kropki engine`: the computer player, for another program to drive."""

import sys
from enum import StrEnum
from typing import Annotated

from typer import Argument, Option

from kropki.cli.terminal import CommandError


class Protocol(StrEnum):
    GTP = "gtp"
    OPPAI = "oppai"


def command(
    protocol: Annotated[Protocol, Option(help="What to speak.")] = Protocol.GTP,
    level: Annotated[int, Option(min=1, max=8, help="How well to play.")] = 8,
    threads: Annotated[int, Option(min=1, max=64, help="Threads to search with.")] = 1,
    name: Annotated[str, Option(help="The answer to GTP's `name`.")] = "Kropki",
    # The dots-game program adds KataGo's `gtp -model FILE -config FILE` to the command.
    mode: Annotated[str | None, Argument(hidden=True, metavar="")] = None,
    model: Annotated[str | None, Option("-model", hidden=True)] = None,
    config: Annotated[str | None, Option("-config", hidden=True)] = None,
) -> None:
    """Run the engine on standard input and output."""
    if mode is not None and (mode, protocol) != ("gtp", Protocol.GTP):
        raise CommandError(f"unexpected argument {mode!r:.40}: choose a protocol with --protocol")

    from kropki.arena.protocols.gtp_session import GtpSession
    from kropki.arena.protocols.oppai_session import OppaiSession
    from kropki.arena.protocols.serving import serve
    from kropki.engine.compiling import warm_up
    from kropki.engine.player import Player

    # Before the first answer, so that no move's clock pays for it.
    warm_up()
    player = Player(level, threads=threads)
    # That program sends any start dots itself, and nothing at all for an empty start.
    for_dots_game = model is not None or config is not None
    session = (
        GtpSession(player, name, client_lays_start=for_dots_game)
        if protocol is Protocol.GTP
        else OppaiSession(player)
    )
    serve(session, sys.stdin.buffer, sys.stdout.buffer)
