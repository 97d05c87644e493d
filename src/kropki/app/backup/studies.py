"""A study as an entry of a backup, and the reverse.

An entry has no id. A study's id is its link, which a file must neither give away nor choose.
"""

from collections import defaultdict
from contextlib import suppress

from kropki.app.backup.file import SavedStudy, entry_text
from kropki.app.errors import DamagedDataError
from kropki.app.stored import parsed
from kropki.app.studies import contents
from kropki.app.studies.service import Studies, derived_id
from kropki.app.studies.store import Study
from kropki.app.tokens import digest


def saved_study(study: Study, record: str) -> str | None:
    """None if it is damaged."""
    data = parsed(record)
    entry = {"name": study.name, "updated": study.updated, "record": data}
    return entry_text(entry) if data else None


class StudyImport:
    """Adds those studies of one file that the visitor does not have with the same record."""

    def __init__(self, studies: Studies, visitor: str, owned: list[Study]) -> None:
        self._studies, self._visitor = studies, visitor
        self._known: set[tuple[str, str]] = set()
        self._unread: dict[tuple[str, int], list[str]] = defaultdict(list)
        for study in owned:
            self._unread[study.name, study.size].append(study.id)

    async def add(self, saved: SavedStudy) -> bool:
        host, store = self._studies.host, self._studies.store
        content = await host.workers.run(self._visitor, contents.from_json, saved.record)
        for study_id in self._unread.pop((saved.name, content.size), []):
            with suppress(DamagedDataError):
                if found := await store.load(study_id):
                    self._known.add((saved.name, digest(found[1])))
        key = saved.name, digest(content.record)
        # The id is the same each time, so an entry that has since been edited is not added again.
        study_id = derived_id(self._visitor, "backup", *key)
        if key in self._known or await store.find(study_id):
            return False
        updated = min(saved.updated, host.clock.unix_time())
        return await self._studies.add(
            self._visitor, study_id, content, saved.name, updated=updated
        )
