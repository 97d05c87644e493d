"""The studies that people keep. Whoever has a study's id may read it, and only its owner change it.

A page that edits a study is a *writer*, and names each state of its record `WRITER.COUNT`. A save
gives that `version`, and the `base` from which it was made. If the study has meanwhile changed or
gone, or is someone else's, the save goes into a copy. So no save ever overwrites another's work.
"""

import base64
import hashlib
import json
from dataclasses import dataclass
from typing import Annotated

from pydantic import BaseModel, Field

from kropki.app.errors import Refusal, RefusedError
from kropki.app.fields import Format, Json, Name
from kropki.app.host import Host
from kropki.app.limits import MAX_STUDIES, MAX_STUDY_BYTES, MAX_TOTAL_STUDY_BYTES
from kropki.app.studies import contents
from kropki.app.studies.contents import Contents
from kropki.app.studies.store import Study, StudyStore
from kropki.app.tokens import is_id, new_id

_WRITERS_REMEMBERED = 20
_FIRST_VERSION = "file.0"


class Save(BaseModel):
    id: str = ""
    """Empty for a new study."""
    base: str = ""
    version: Annotated[str, Field(pattern=r"^[a-z0-9]{1,32}\.[0-9]{1,9}$")]
    name: Name = ""
    """For the new study, if this makes one."""


@dataclass
class Studies:
    host: Host
    store: StudyStore

    async def owned_by(self, visitor: str) -> list[Json]:
        return [
            {"id": study.id, "name": study.name, "updated": study.updated, **study.listing}
            for study in await self.store.owned_by(visitor)
        ]

    async def read(self, caller: str, study_id: str, known: str = "") -> str:
        """JSON text, which has no `record` if the caller has that version already."""

        def fields(study: Study) -> Json:
            return {"name": study.name, "version": study.version, "mine": study.owner == caller}

        study = await self._find(study_id)
        if study and study.version == known:
            return json.dumps(fields(study))
        study, record = await self._load(study_id)
        return await self.host.workers.run(caller, contents.with_record, fields(study), record)

    async def export(self, caller: str, study_id: str, kind: Format) -> bytes:
        _, record = await self._load(study_id)
        return await self.host.workers.run(caller, contents.to_file, record, kind)

    async def add_file(self, visitor: str, file: bytes, game: int, key: str | None) -> Json:
        """All tries with one `key` make one study."""
        _check_size(len(file))
        content, warnings = await self.host.workers.run(visitor, contents.from_file, file, game)
        study_id = derived_id(visitor, key) if key else new_id()
        if not await self.store.find(study_id):
            await self.add(visitor, study_id, content)
        return {"id": study_id, "warnings": warnings}

    async def add(
        self,
        visitor: str,
        study_id: str,
        content: Contents,
        name: str = "",
        version: str = _FIRST_VERSION,
        updated: float | None = None,
    ) -> bool:
        """False if the id is taken."""
        await self._check_room(visitor, content.size, None)
        updated = self.host.clock.unix_time() if updated is None else updated
        study = Study(study_id, visitor, name, version, updated, content.size, content.listing)
        return await self.store.create(study, content.record)

    async def save(self, visitor: str, save: Save, record: bytes) -> Json:
        """The `id` and `version` under which the record is now kept, perhaps in a copy."""
        _check_size(len(record))
        content = await self.host.workers.run(visitor, contents.from_json, record)
        study_id, writer = save.id, _writer(save.version)
        while True:
            study = await self._find(study_id)
            if study and study.owner == visitor:
                if _has_had(study, save.version):
                    break
                # A writer need not know which of its own saves was the last to arrive.
                if study.version == save.base or _writer(study.version) == writer:
                    if await self._replace(study, content, save.version):
                        break
                    continue
                if not (found := await self.store.load(study_id)):
                    continue
                study, stored = found
                if stored == content.record:
                    return {"id": study_id, "version": study.version}
            elif not study and study_id != save.id:
                if await self.add(visitor, study_id, content, save.name, save.version):
                    break
                continue
            # The copy's id follows from the writer's, so that a repeated save finds it again.
            study_id = derived_id(visitor, writer, study_id)
        return {"id": study_id, "version": save.version}

    async def patch(self, visitor: str, save: Save, patch: bytes) -> Json:
        """Like `save`, from only what differs from `base`. It never makes a copy."""
        _check_size(len(patch))
        study, record = await self._load(save.id)
        _check_owner(study, visitor)
        if not _has_had(study, save.version):
            if study.version != save.base:
                raise RefusedError(Refusal.STUDY_CHANGED)
            content = await self.host.workers.run(visitor, contents.patched, record, patch)
            if not await self._replace(study, content, save.version):
                raise RefusedError(Refusal.STUDY_CHANGED)
        return {"id": save.id, "version": save.version}

    async def rename(self, visitor: str, study_id: str, name: str) -> None:
        study = await self._find(study_id)
        if not study:
            raise RefusedError(Refusal.NO_STUDY)
        _check_owner(study, visitor)
        await self.store.rename(study_id, name)

    async def delete(self, visitor: str, study_id: str) -> None:
        if study := await self._find(study_id):
            _check_owner(study, visitor)
            await self.store.delete(study_id)

    async def _find(self, study_id: str) -> Study | None:
        return await self.store.find(study_id) if is_id(study_id) else None

    async def _load(self, study_id: str) -> tuple[Study, str]:
        if is_id(study_id) and (found := await self.store.load(study_id)):
            return found
        raise RefusedError(Refusal.NO_STUDY)

    async def _replace(self, study: Study, content: Contents, version: str) -> bool:
        await self._check_room(study.owner, content.size, study.size)
        others = [had for had in study.versions.split() if _writer(had) != _writer(version)]
        changed = study._replace(
            versions=" ".join([*others, version][-_WRITERS_REMEMBERED:]),
            updated=self.host.clock.unix_time(),
            size=content.size,
            listing=content.listing,
        )
        return await self.store.replace(changed, content.record, study.versions)

    async def _check_room(self, visitor: str, size: int, old_size: int | None) -> None:
        _check_size(size)
        count, total = await self.store.usage(visitor)
        growth = size - (old_size or 0)
        too_many = old_size is None and count >= MAX_STUDIES
        if too_many or (growth > 0 and total + growth > MAX_TOTAL_STUDY_BYTES):
            megabytes = MAX_TOTAL_STUDY_BYTES >> 20
            raise RefusedError(Refusal.TOO_MANY_STUDIES, limit=MAX_STUDIES, size=megabytes)


def _check_size(size: int) -> None:
    if size > MAX_STUDY_BYTES:
        raise RefusedError(Refusal.STUDY_TOO_LARGE, limit=MAX_STUDY_BYTES >> 20)


def _check_owner(study: Study, visitor: str) -> None:
    if study.owner != visitor:
        raise RefusedError(Refusal.NOT_YOUR_STUDY)


def _writer(version: str) -> str:
    return version.partition(".")[0]


def _has_had(study: Study, version: str) -> bool:
    """Whether this save, or a later one of its writer, has arrived before."""
    writer, count = version.split(".")
    had = (each.partition(".") for each in study.versions.split())
    return any(name == writer and int(latest) >= int(count) for name, _, latest in had)


def derived_id(*parts: str) -> str:
    """A hash, so that nobody can choose an id, and so take over the link of a deleted study."""
    return base64.urlsafe_b64encode(hashlib.sha256(" ".join(parts).encode()).digest()).decode()[:22]
