from collections import Counter
from typing import Annotated

from typer import Argument

from kropki.cli.terminal import CommandError


def command(
    source: Annotated[
        str, Argument(metavar="SOURCE", help="sqlite:///FILE or postgresql://… It may be in use.")
    ],
    target: Annotated[str, Argument(metavar="TARGET", help="A new file, or an empty database.")],
) -> None:
    """Copy all of a server's games and players: to back up, restore or move to PostgreSQL."""
    from rich.console import Console

    from kropki.server.storage.copying import CopyError, copy
    from kropki.server.storage.database import Database
    from kropki.server.storage.errors import DatabaseError

    copied: Counter[str] = Counter()
    with Console(stderr=True).status("Copying") as status:

        def count(table: str, rows: int) -> None:
            copied[table] += rows
            status.update(f"Copying {table}: {copied[table]:,}")

        try:
            origin, destination = Database(source), Database(target)
            copy(origin, destination, count)
        except (CopyError, DatabaseError) as error:
            raise CommandError(str(error)) from None
    print(f"Copied to {destination}. Games: {copied['games']:,}. Players: {copied['visitors']:,}.")
