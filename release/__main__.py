"""`python -m release web|linux|windows [--out FOLDER]`"""

import sys
from importlib import import_module
from pathlib import Path
from typing import Annotated, Literal

import typer

from release.tools import ROOT, BuildError


def main(
    target: Literal["web", "linux", "windows"],
    out: Annotated[
        Path | None,
        typer.Option(metavar="FOLDER", help="Where to put the result.", show_default="dist/TARGET"),
    ] = None,
) -> None:
    """Build the web app, or a desktop download."""
    try:
        import_module(f"release.{target}").build((out or ROOT / "dist" / target).resolve())
    except (BuildError, OSError) as error:
        sys.exit(f"release: {error}")


if __name__ == "__main__":
    typer.run(main)
