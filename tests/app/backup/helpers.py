import json

from tests.helpers import FIXTURES

FIXTURE = FIXTURES / "backup-1.json"


def export(person):
    return person.call(person.app.backups.export)["file"].encode()


def restore(person, file):
    """The counts that are not 0, and the faults' texts."""
    content = file if isinstance(file, bytes) else json.dumps(file).encode()
    answer = person.call(person.app.backups.restore, content)
    answer["faults"] = [fault["text"] for fault in answer["faults"]]
    return {name: value for name, value in answer.items() if value}
