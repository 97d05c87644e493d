"""`kropki copy-database`: a copy of a server's database."""

from collections import Counter
from typing import Annotated

from typer import Argument, Exit

from kropki.cli.terminal import CommandError, complain

_COPIED_WITH_DAMAGE = 3


def command(
    source: Annotated[
        str, Argument(metavar="SOURCE", help="sqlite:///FILE or postgresql://… It may be in use.")
    ],
    target: Annotated[str, Argument(metavar="TARGET", help="A new file, or an empty database.")],
) -> None:
    """Copy a server's games, studies and players: to back up, restore or move to PostgreSQL."""
    from rich.console import Console

    from kropki.app.errors import StoreError
    from kropki.server.storage.copying import CopyError, check, copy
    from kropki.server.storage.database import Database

    copied: Counter[str] = Counter()
    faults: list[str] = []
    with Console(stderr=True).status("Copying") as status:

        def count(table: str, rows: int) -> None:
            copied[table] += rows
            status.update(f"Copying {table}: {copied[table]:,}")

        def warn(fault: str) -> None:
            faults.append(fault)
            complain(fault)

        try:
            origin, destination = Database(source), Database(target)
            copy(origin, destination, count, warn)
            status.update("Replaying the copied games")
            check(destination, warn)
        except (CopyError, StoreError) as error:
            raise CommandError(str(error)) from None
    print(f"Copied to {destination}. Games: {copied['games']:,}. Players: {copied['visitors']:,}.")
    if faults:
        complain(f"{origin} is damaged. Every row was copied, the damaged ones too.")
        raise Exit(_COPIED_WITH_DAMAGE)
