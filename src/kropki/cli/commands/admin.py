"""`kropki admin`: what a club's operator does from the server's own machine."""

import asyncio
import time
from typing import Annotated, Literal

from typer import Argument, Option

from kropki.cli.commands.serve import DatabaseUrl, origin
from kropki.cli.terminal import CommandError, complain

Task = Literal["grant", "revoke", "reset-password"]


def command(
    task: Annotated[Task, Argument(metavar="TASK", help="grant, revoke or reset-password.")],
    name: Annotated[str, Argument(metavar="NAME", help="The name of an account.")],
    database: DatabaseUrl = None,
    public_url: Annotated[
        str, Option(metavar="URL", help="The club's address, with which a link starts.")
    ] = "http://127.0.0.1:8740",
) -> None:
    """Make a member a moderator, undo that, or print a one-time link to set a new password."""
    from kropki.app.errors import StoreError

    try:
        asyncio.run(_carry_out(task, name, database, origin(public_url)))
    except StoreError as error:
        raise CommandError(f"cannot use the database: {error}") from None


async def _carry_out(task: Task, name: str, url: str | None, address: str) -> None:
    from kropki.app.moderation.store import Entry, Subject
    from kropki.app.tokens import new_id, new_secret
    from kropki.server.accounts.store import RESET_HOURS
    from kropki.server.moderation.store import SqlModerationStore
    from kropki.server.people.credentials import Credentials
    from kropki.server.people.store import SqlPeopleStore
    from kropki.server.storage.database import Database, default_url

    database = Database(url or default_url())
    if database.file and not database.file.is_file():
        raise CommandError(f"cannot read {database}: there is no such file")
    try:
        await database.open()
        member = (await SqlPeopleStore(database).owners([name])).get(name)
        if not member:
            raise CommandError(f"{database} has no account named {name!r}")
        # Such rights must not go to a stranger who has registered a look-alike first.
        if member.name.casefold() != name.casefold():
            raise CommandError(f"no account is named {name!r}, but one is named {member.name!r}")
        if member.bot:
            raise CommandError(f"{member.name} is a bot")
        store = SqlModerationStore(database, Credentials(database))
        action = "reset-link" if task == "reset-password" else task
        subject = Subject(member.name, player=member.id)
        entry = Entry(new_id(), time.time(), member.id, "", action, "", subject)
        if task == "reset-password":
            print(f"{address}/#/reset/{await store.reset_link(entry, new_secret())}")
            complain(f"give this to {member.name}: it works once, within {RESET_HOURS} hours")
        else:
            grant = task == "grant"
            await store.set_moderator(entry, on=grant)
            print(f"{member.name} is {'a' if grant else 'no longer a'} moderator.")
    finally:
        await database.close()
