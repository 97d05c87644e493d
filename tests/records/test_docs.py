"""The examples in the manual are true."""

import doctest
import json
import re

from kropki.records.files import render
from tests.helpers import ROOT
from tests.records.helpers import read


def test_the_librarys_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    page = str(ROOT / "docs" / "library.md")
    failed, attempted = doctest.testfile(page, module_relative=False, encoding="utf-8")

    assert attempted
    assert not failed


def test_the_record_formats_example_is_what_kropki_writes():
    page = (ROOT / "docs" / "record-format.md").read_text("utf-8")
    (example,) = re.findall(r"```json\n(.*?)```", page, re.DOTALL)

    assert json.loads(render(read(example), "json")) == json.loads(example)
