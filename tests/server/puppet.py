"""A stand-in for the engine, which thinks for exactly as long as a test wants."""

import os
from pathlib import Path

from kropki.rules.move import Move
from kropki.server.jobs import thinking
from kropki.server.jobs.worker import interrupted

PATIENT_LEVEL, AGREEABLE_LEVEL = 7, 1


def install(folder):
    from kropki.server.computers import Computers

    os.environ["PUPPET_FOLDER"] = folder
    paths = [str(Path(__file__).parents[2]), os.environ.get("PYTHONPATH", "")]
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, paths))
    thinking.choose = thinking.hint = choose
    thinking.accepts_finish = accepts_finish
    Computers.ready = True


def choose(task, seconds):
    """The last free point. The patient level first leaves its process id, and waits for a go."""
    folder = Path(os.environ["PUPPET_FOLDER"])
    for fault in folder.glob(f"{task.game}.*.fault"):
        fault.unlink()
        raise RuntimeError("the puppet fails once for each such file")
    if task.level == PATIENT_LEVEL:
        (folder / f"{task.game}.{os.getpid()}.thinking").touch()
        while not (folder / f"{task.game}.go").exists() and not interrupted.wait(0.02):
            pass
    sheet = thinking._referee(task).sheet
    return Move(sheet.point(max(cell for cell in sheet.cells() if not sheet.control[cell])))


def accepts_finish(task):
    return task.level == AGREEABLE_LEVEL
