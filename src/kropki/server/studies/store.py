"""The app's `StudyStore`, in SQL."""

from typing import Any

from sqlalchemy import delete, func, insert, select, update

from kropki.app.stored import parsed
from kropki.app.studies.store import Study
from kropki.server.storage.database import Database
from kropki.server.storage.errors import ConflictError
from kropki.server.storage.schema import studies
from kropki.server.storage.values import as_text

_STUDIES = select(*(studies.c[field] for field in Study._fields[:-1]), as_text(studies.c.listing))


class SqlStudyStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def find(self, study_id: str) -> Study | None:
        rows = await self._database.rows(_STUDIES.where(studies.c.id == study_id))
        return _study(*rows[0]) if rows else None

    async def load(self, study_id: str) -> tuple[Study, str] | None:
        query = _STUDIES.add_columns(studies.c.record).where(studies.c.id == study_id)
        rows = await self._database.rows(query)
        return (_study(*rows[0][:-1]), rows[0][-1]) if rows else None

    async def owned_by(self, visitor: str) -> list[Study]:
        query = _STUDIES.where(studies.c.owner == visitor).order_by(studies.c.updated.desc())
        return [_study(*row) for row in await self._database.rows(query)]

    async def usage(self, visitor: str) -> tuple[int, int]:
        query = select(func.count(), func.sum(studies.c.size)).where(studies.c.owner == visitor)
        ((count, size),) = await self._database.rows(query)
        return count, size or 0

    async def create(self, study: Study, record: str) -> bool:
        try:
            await self._database.change(insert(studies), **study._asdict(), record=record)
        except ConflictError:
            return False
        return True

    async def replace(self, study: Study, record: str, versions: str) -> bool:
        change = update(studies).where(studies.c.id == study.id, studies.c.versions == versions)
        values = {name: getattr(study, name) for name in ("versions", "updated", "size", "listing")}
        return await self._database.change(change, **values, record=record) > 0

    async def rename(self, study_id: str, name: str) -> None:
        await self._database.change(update(studies).where(studies.c.id == study_id), name=name)

    async def delete(self, study_id: str) -> None:
        await self._database.change(delete(studies).where(studies.c.id == study_id))


def _study(*values: Any) -> Study:
    return Study._make([*values[:-1], parsed(values[-1])])
