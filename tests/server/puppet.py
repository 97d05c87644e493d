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
    os.environ["PYTHONPATH"] = str(Path(__file__).parents[2])
    thinking.choose = thinking.hint = choose
    thinking.accepts_finish = accepts_finish
    Computers.ready = True


def choose(task, seconds):
    """The last free point. The patient level first leaves its process id, and waits for a go."""
    if task.level == PATIENT_LEVEL:
        folder = Path(os.environ["PUPPET_FOLDER"])
        (folder / f"{task.game}.{os.getpid()}.thinking").touch()
        while not (folder / f"{task.game}.go").exists() and not interrupted.wait(0.02):
            pass
    sheet = thinking._referee(task).sheet
    return Move(sheet.point(max(cell for cell in sheet.cells() if not sheet.control[cell])))


def accepts_finish(task):
    return task.level == AGREEABLE_LEVEL
