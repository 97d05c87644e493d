"""Group commit."""

import asyncio

from sqlalchemy import JSON, Column, Double, MetaData, Table, Text, select

from kropki.server.storage.batches import Batches
from kropki.server.storage.bulk import BulkInsert
from tests.server.helpers import in_database, run_async


def test_writes_that_arrive_together_share_a_commit_and_its_failure():
    commits = []

    async def scene():
        writing, disk = asyncio.Event(), asyncio.Event()

        async def write(items):
            commits.append(items)
            writing.set()
            await disk.wait()
            return [10 // item for item in items]

        batches = Batches(write)
        first = asyncio.gather(batches.add(1), batches.add(2))
        await writing.wait()
        second = asyncio.gather(batches.add(5), batches.add(0), return_exceptions=True)
        disk.set()
        return await first, list(map(type, await second)), await batches.add(10)

    assert run_async(scene()) == ([10, 5], [ZeroDivisionError] * 2, 1)
    assert commits == [[1, 2], [5, 0], [10]]


def test_rows_that_travel_as_one_parameter_are_stored_as_they_were(database):
    columns = Column("name", Text), Column("due", Double), Column("data", JSON)
    table = Table("notes", MetaData(), *columns)
    rows = [
        {"name": "a', %s ?", "due": None, "data": {"text": '\0 \ud800 "Żółć" \\'}},
        {"name": "Фёкла", "due": 1798726972.25, "data": {"points": [[1, 2.0]]}},
    ]

    def store(connection):
        table.create(connection)
        BulkInsert(table, list(rows[0])).run(connection, rows)
        return [row._asdict() for row in connection.execute(select(table))]

    assert in_database(database, store) == rows
