"""`kropki engine`: the computer player, for another program to drive."""

import sys
from enum import StrEnum
from typing import Annotated

from typer import Argument, Option

from kropki.cli.terminal import CommandError, show_progress


class Protocol(StrEnum):
    GTP = "gtp"
    OPPAI = "oppai"
    ANALYSIS = "analysis"


def command(
    protocol: Annotated[
        Protocol, Option(metavar="NAME", help="gtp, analysis (KataGo's) or oppai.")
    ] = Protocol.GTP,
    level: Annotated[int, Option(metavar="N", min=1, max=8, help="How well to play.")] = 8,
    threads: Annotated[int, Option(metavar="N", min=1, max=64, help="Threads to search with.")] = 1,
    name: Annotated[str, Option(help="The answer to GTP's `name`.")] = "Kropki",
    # The dots-game program adds `gtp` or `analysis`, then `-model FILE -config FILE`.
    mode: Annotated[str | None, Argument(hidden=True, metavar="")] = None,
    model: Annotated[str | None, Option("-model", hidden=True)] = None,
    config: Annotated[str | None, Option("-config", hidden=True)] = None,
) -> None:
    """Run the engine on standard input and output."""
    if mode in (Protocol.GTP, Protocol.ANALYSIS) and protocol is not Protocol.OPPAI:
        protocol = Protocol(mode)
    elif mode is not None:
        raise CommandError(f"unexpected argument {mode!r:.40}: choose a protocol with --protocol")

    from kropki.arena.protocols.analysis_session import AnalysisSession, greeting
    from kropki.arena.protocols.gtp_session import GtpSession
    from kropki.arena.protocols.oppai_session import OppaiSession
    from kropki.arena.protocols.serving import serve
    from kropki.engine.compiling import warm_up, warm_up_aloud
    from kropki.engine.player import Player

    # Before the first answer, so that no move's clock pays for it.
    if protocol is Protocol.GTP and not sys.stderr.isatty():
        # A client may read standard error as part of the replies.
        warm_up()
    else:
        warm_up_aloud(show_progress)
    if protocol is Protocol.ANALYSIS:
        with AnalysisSession(lambda: Player(level, threads), sys.stdout.buffer) as queries:
            print(greeting(), file=sys.stderr, flush=True)
            serve(queries, sys.stdin.buffer, sys.stdout.buffer)
        return
    player = Player(level, threads=threads)
    # That program sends any start dots itself, and nothing at all for an empty start.
    for_dots_game = model is not None or config is not None
    session = (
        GtpSession(player, name, client_lays_start=for_dots_game)
        if protocol is Protocol.GTP
        else OppaiSession(player)
    )
    serve(session, sys.stdin.buffer, sys.stdout.buffer)
