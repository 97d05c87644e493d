"""`kropki bot`: an engine plays at a server."""

import os
import re
from typing import Annotated

from typer import Argument, Option

from kropki.app.tokens import TOKEN_PREFIX
from kropki.cli.commands.match import SIDES
from kropki.cli.options import Threads, check_time
from kropki.cli.terminal import CommandError, printable

TOKEN_VARIABLE = "KROPKI_TOKEN"


def command(
    url: Annotated[str, Argument(metavar="URL", help="The server's address.")],
    token: Annotated[
        str,
        Option(metavar="T", envvar=TOKEN_VARIABLE, help="The bot's, from its owner's account."),
    ],
    engine: Annotated[str, Option(metavar="SIDE", help=f"Who plays: {SIDES}")] = "level:8",
    time: Annotated[float, Option(help="Seconds a move, or less if the clock needs it.")] = 1,
    threads: Threads = 1,
    games: Annotated[int, Option(min=0, help="With so many games on, decline challenges.")] = 4,
    tournament: Annotated[
        list[str] | None, Option(metavar="LINK", help="Enter this tournament. May be repeated.")
    ] = None,
) -> None:
    """Seat an engine at a server, where it accepts challenges."""
    import asyncio
    import logging

    from kropki.arena.plan import MAX_SECONDS
    from kropki.bot.client import BotError
    from kropki.bot.engine import Side
    from kropki.bot.runner import run_bot

    class Formatter(logging.Formatter):
        def formatMessage(self, record: logging.LogRecord) -> str:  # noqa: N802
            """Players' names and engines' complaints must not steer the terminal."""
            return printable(super().formatMessage(record))

    check_time(time, MAX_SECONDS)
    url, token = _read_address(url), token.strip()
    if not re.fullmatch(rf"{TOKEN_PREFIX}[\w-]+", token, re.ASCII):
        raise CommandError(
            f"that token is wrong: one is {TOKEN_PREFIX} and then letters, digits, - or _"
        )
    # An external engine would inherit it.
    os.environ.pop(TOKEN_VARIABLE, None)
    side = Side(engine, time, threads)
    side.try_out()
    handler, log = logging.StreamHandler(), logging.getLogger("kropki.bot")
    handler.setFormatter(Formatter("%(asctime)s %(message)s", "%H:%M:%S"))
    log.addHandler(handler)
    log.setLevel(logging.INFO)
    try:
        asyncio.run(run_bot(url, token, side, games, tournament or []))
    except BotError as error:
        raise CommandError(error) from None


def _read_address(text: str) -> str:
    """It may be copied from a browser, with a screen's address after the #."""
    import httpx

    try:
        url = httpx.URL(text.strip().partition("#")[0])
    except httpx.InvalidURL:
        url = httpx.URL()
    has_port = url.port is None or 0 < url.port < 2**16
    if url.scheme not in ("http", "https") or not (url.host and has_port) or url.userinfo:
        raise CommandError("give the server's address, like https://dots.example.org")
    return str(url.copy_with(query=None)).rstrip("/")
