"""The app's `StudyStore`, in the browser's storage. docs/web-app.md has the keys."""

import json

from kropki.app.errors import DamagedDataError
from kropki.app.stored import parsed
from kropki.app.studies.store import Study
from kropki.standalone.storage import Storage


class BrowserStudyStore:
    def __init__(self, storage: Storage) -> None:
        self._storage = storage

    async def find(self, study_id: str) -> Study | None:
        return _study(study_id, await self._storage.get(f"study/{study_id}"))

    async def load(self, study_id: str) -> tuple[Study, str] | None:
        while study := await self.find(study_id):
            record = await self._storage.get(f"study-record/{study_id}")
            # Another tab may have written between the two reads.
            if await self.find(study_id) == study:
                if record is None:
                    raise DamagedDataError(f"study {study_id} has no record")
                return study, record
        return None

    async def owned_by(self, visitor: str) -> list[Study]:
        found = (_study(*entry) for entry in (await self._storage.under("study/")).items())
        owned = (study for study in found if study and study.owner == visitor)
        return sorted(owned, key=lambda study: -study.updated)

    async def usage(self, visitor: str) -> tuple[int, int]:
        owned = await self.owned_by(visitor)
        return len(owned), sum(study.size for study in owned)

    async def create(self, study: Study, record: str) -> bool:
        return await self._write(study, None, record)

    async def replace(self, study: Study, record: str, versions: str) -> bool:
        before = await self._storage.get(f"study/{study.id}")
        stored = _study(study.id, before)
        if not stored or stored.versions != versions:
            return False
        return await self._write(study._replace(name=stored.name), before, record)

    async def rename(self, study_id: str, name: str) -> None:
        while True:
            before = await self._storage.get(f"study/{study_id}")
            stored = _study(study_id, before)
            if not stored or await self._write(stored._replace(name=name), before):
                return

    async def delete(self, study_id: str) -> None:
        keys = f"study/{study_id}", f"study-record/{study_id}"
        await self._storage.write(study_id, dict.fromkeys(keys))

    async def _write(self, study: Study, before: str | None, record: str | None = None) -> bool:
        key, fields = f"study/{study.id}", study._asdict()
        del fields["id"]
        values = {key: json.dumps(fields)}
        if record is not None:
            values[f"study-record/{study.id}"] = record
        return await self._storage.write(study.id, values, {key: before})


def _study(study_id: str, text: str | None) -> Study | None:
    fields = parsed(text or "")
    return Study(study_id, **fields) if fields else None
