"""Who may change a study, and that no save overwrites another's work."""

import json

import pytest

from kropki import RecordError
from kropki.app.backup import backups
from kropki.app.studies import service
from kropki.app.studies.service import Save
from tests.app.backup.helpers import export, restore
from tests.app.helpers import refusal
from tests.helpers import FIXTURES

BACKUP = FIXTURES / "backup-2.json"
"""Never to be made anew."""


def record(comment):
    sheet = {"format": "kropki", "version": 1, "width": 5, "height": 5, "rules": "paper"}
    move = {"player": 0, "point": [1, 1], "comment": comment}
    return sheet | {"players": [{"name": "Ann"}, {"name": "Bob"}], "moves": [move]}


def save(person, comment, version, **fields):
    body = json.dumps(record(comment)).encode()
    return person.call(person.app.studies.save, Save(version=version, **fields), body)["id"]


def patch(person, changes, version, **fields):
    body = json.dumps(changes).encode()
    return person.call(person.app.studies.patch, Save(version=version, **fields), body)


def comments(person):
    """By each study's id."""
    studies = person.app.studies
    ids = [study["id"] for study in person.call(studies.owned_by)]
    return {it: person.call(studies.read, it)["record"]["moves"][0]["comment"] for it in ids}


def test_saves_that_are_repeated_or_late_change_nothing(host, ann):
    study = save(ann, "one", "a.1")
    assert save(ann, "three", "a.3") == study
    assert save(ann, "two", "a.2", id=study, base="a.1") == study
    assert comments(ann) == {study: "three"}
    for _ in range(2):
        patch(ann, [[["moves", 0, "comment"], "four"]], "b.1", id=study, base="a.3")
    assert save(ann, "three", "a.3") == study

    host.restart()

    assert comments(ann) == {study: "four"}
    assert "record" not in ann.call(ann.app.studies.read, study, "b.1")


def test_the_second_of_two_writers_goes_into_one_copy(ann):
    study = save(ann, "start", "a.1")
    save(ann, "first", "a.2", id=study, base="a.1")
    stale = {"id": study, "base": "a.1"}

    assert refusal(lambda: patch(ann, [], "b.1", **stale)) == "study_changed"
    assert save(ann, "first", "c.1", **stale) == study
    copy = save(ann, "second", "b.1", **stale)
    assert save(ann, "second again", "b.2", **stale) == copy

    assert comments(ann) == {study: "first", copy: "second again"}


def test_a_stranger_only_reads_and_copies_and_a_deleted_link_stays_dead(ann, bob):
    study, studies = save(ann, "Ann's", "a.1"), ann.app.studies
    known = {"id": study, "base": "a.1"}

    assert bob.call(studies.read, study)["mine"] is False
    assert refusal(lambda: patch(bob, [], "a.2", **known)) == "not_your_study"
    assert refusal(bob.call, studies.rename, study, "Bob's") == "not_your_study"
    assert refusal(bob.call, studies.delete, study) == "not_your_study"
    copy = save(bob, "Bob's", "a.2", **known)
    assert (comments(ann), comments(bob)) == ({study: "Ann's"}, {copy: "Bob's"})

    ann.call(studies.delete, study)

    assert study not in (save(bob, "again", "b.1", **known), save(ann, "again", "a.2", **known))
    assert refusal(bob.call, studies.read, study) == "no_study"


def test_a_bad_patch_or_one_past_a_limit_leaves_the_study_as_it_was(ann, bob, monkeypatch):
    monkeypatch.setattr(service, "MAX_STUDIES", 2)
    monkeypatch.setattr(service, "MAX_STUDY_BYTES", 1000)
    monkeypatch.setattr(service, "MAX_TOTAL_STUDY_BYTES", 1200)
    study, other = save(ann, "x" * 500, "a.1"), save(ann, "small", "b.1")

    def change(path, value):
        patch(ann, [[path, value]], "b.2", id=other, base="b.1")

    assert refusal(save, ann, "third", "c.1") == "too_many_studies"
    assert refusal(change, ["moves", 0, "comment"], "x" * 500) == "too_many_studies"
    assert refusal(change, ["moves", 0, "comment"], "x" * 900) == "study_too_large"
    for path in ([], ["moves", 7, "comment"], ["moves", "0"], ["width"], ["unknown"]):
        with pytest.raises(RecordError):
            change(path, "text")

    assert comments(ann) == {study: "x" * 500, other: "small"}
    assert save(bob, "Bob has room", "c.1")


def test_a_backup_moves_studies_once_and_without_their_links(ann, bob, cat, monkeypatch):
    assert restore(ann, BACKUP.read_bytes()) == {"studies": 2}
    study = save(ann, "made here", "a.1")
    file = export(ann)
    saved = json.loads(file)["studies"]
    assert all(entry in saved for entry in json.loads(BACKUP.read_bytes())["studies"])
    assert study.encode() not in file

    assert [restore(it, file) for it in (ann, bob, bob)] == [{}, {"studies": 3}, {}]
    assert restore(ann, export(bob)) == {}
    save(ann, "changed since", "a.2", id=study, base="a.1")
    assert restore(ann, file) == {"studies": 1}
    assert {"made here", "changed since"} < set(comments(ann).values())

    monkeypatch.setattr(backups, "MAX_FILE_BYTES", 500)
    after, added = "", []
    while after is not None:
        part = bob.call(bob.app.backups.export, after)
        added.append(restore(cat, part["file"].encode()))
        after = part["next"]
    assert added == [{"studies": 1}] * 3


def test_a_bad_study_in_a_backup_is_named_and_the_others_are_imported(ann):
    backup = json.loads(BACKUP.read_bytes())
    backup["studies"][0]["record"]["width"] = 1000

    done = restore(ann, backup)

    assert (done["studies"], done["skipped"]) == (1, 1)
    assert done["faults"][0].startswith("studies[0]: ")
