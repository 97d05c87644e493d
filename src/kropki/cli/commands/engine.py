"""`kropki engine`: the computer player, for another program to drive."""

import sys
from typing import Annotated, Literal

from typer import Argument, Option

from kropki.cli.options import Threads
from kropki.cli.terminal import CommandError, show_progress

Protocol = Literal["gtp", "oppai", "analysis"]


def command(
    protocol: Annotated[Protocol, Option(help="gtp, analysis (KataGo's) or oppai.")] = "gtp",
    level: Annotated[int, Option(min=1, max=8, help="How well to play.")] = 8,
    threads: Threads = 1,
    name: Annotated[str, Option(help="The answer to GTP's `name`.")] = "Kropki",
    # The dots-game program adds `gtp` or `analysis`, then `-model FILE -config FILE`.
    mode: Annotated[str | None, Argument(hidden=True, metavar="")] = None,
    model: Annotated[str | None, Option("-model", hidden=True)] = None,
    config: Annotated[str | None, Option("-config", hidden=True)] = None,
) -> None:
    """Run the engine on standard input and output."""
    if mode is not None and (mode not in ("gtp", "analysis") or protocol == "oppai"):
        raise CommandError(f"unexpected argument {mode!r:.40}: choose a protocol with --protocol")

    from kropki.arena.protocols.analysis_session import AnalysisSession, greeting
    from kropki.arena.protocols.gtp_session import GtpSession
    from kropki.arena.protocols.oppai_session import OppaiSession
    from kropki.arena.protocols.session import serve
    from kropki.engine.compiling import warm_up, warm_up_aloud
    from kropki.engine.player import Player

    # Before the first answer, so that no move's clock pays for it.
    if (spoken := mode or protocol) == "gtp" and not sys.stderr.isatty():
        # A client may read standard error as part of the replies.
        warm_up()
    else:
        warm_up_aloud(show_progress)
    if spoken == "analysis":
        with AnalysisSession(lambda: Player(level, threads), sys.stdout.buffer) as queries:
            print(greeting(), file=sys.stderr, flush=True)
            serve(queries, sys.stdin.buffer, sys.stdout.buffer)
    elif spoken == "gtp":
        # The dots-game program sends any start dots itself, and nothing at all for an empty start.
        for_dots_game = model is not None or config is not None
        session = GtpSession(Player(level, threads), name, client_lays_start=for_dots_game)
        serve(session, sys.stdin.buffer, sys.stdout.buffer)
    else:
        serve(OppaiSession(Player(level, threads)), sys.stdin.buffer, sys.stdout.buffer)
