"""Options that several commands share."""

from typing import Annotated

import typer

GameNumber = Annotated[
    int | None, typer.Option("--game", metavar="N", help="Which game of a collection, from 1.")
]
Encoding = Annotated[
    str | None,
    typer.Option(
        metavar="NAME", help="The file's encoding, such as cp1251, if the guess is wrong."
    ),
]
