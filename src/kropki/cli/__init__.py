"""The `kropki` command. Start with `commands`, in which each module is found by its name.

Beside it is what commands share: `options`, `reading` records, `terminal` output and `workers`.
"""

import io
import os
import pkgutil
import sys
from importlib import import_module
from importlib.metadata import version
from typing import Annotated

from typer import Context, Exit, Option, Typer

from kropki.arena.errors import MatchError
from kropki.cli import commands
from kropki.cli.commands import serve
from kropki.cli.help import Command
from kropki.cli.terminal import CommandError, complain
from kropki.engine.errors import WeightsError
from kropki.rules.messages import MessageError


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        # A console that lacks a letter of someone's name must not stop the command.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        _build_app()(prog_name="kropki")
    except (CommandError, MatchError, MessageError, WeightsError, OSError) as error:
        complain(error)
        sys.exit(1)


def _build_app() -> Typer:
    app = Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
    app.callback(invoke_without_command=True)(_without_command)
    for module in pkgutil.iter_modules(commands.__path__):
        command = import_module(f"{commands.__name__}.{module.name}").command
        # Left to itself, the list of commands would cut each summary short.
        summary = command.__doc__ and command.__doc__.splitlines()[0]
        app.command(module.name.replace("_", "-"), cls=Command, short_help=summary)(command)
    return app


def _without_command(
    context: Context,
    show_version: Annotated[bool, Option("--version", help="Print the version.")] = False,
    share: serve.Share = False,
    no_browser: serve.NoBrowser = False,
) -> None:
    """Dots, the game of enclosing on squared paper. With no command, opens it in your browser."""
    if show_version:
        print(f"kropki {version('kropki')}")
        raise Exit
    if context.invoked_subcommand is None:
        serve.command(
            database=os.environ.get("KROPKI_DATABASE"), share=share, no_browser=no_browser
        )
    elif share or no_browser:
        raise CommandError("--share and --no-browser go after `serve`, or with no command")
