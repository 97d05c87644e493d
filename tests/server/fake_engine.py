"""A fake engine for the server's workers, which thinks for exactly as long as a test wants."""

import os
from pathlib import Path

from kropki.server.workers import engine_jobs
from kropki.server.workers.worker import interrupted
from tests.app.host import AGREEABLE_LEVEL, last_free_point

PATIENT_LEVEL = 7


def install(folder):
    from kropki.server.workers.engine import PooledEngine

    os.environ["FAKE_ENGINE_FOLDER"] = folder
    paths = [str(Path(__file__).parents[2]), os.environ.get("PYTHONPATH", "")]
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, paths))
    engine_jobs.choose = choose
    engine_jobs.accepts_finish = accepts_finish
    engine_jobs.analyse_live = analyse_live
    PooledEngine.ready = True


def choose(task, seconds):
    """The last free point. The patient level first leaves its process id, and waits for a go."""
    folder = Path(os.environ["FAKE_ENGINE_FOLDER"])
    for fault in folder.glob(f"{task.game}.*.fault"):
        fault.unlink()
        raise RuntimeError("the fake engine fails once for each such file")
    if task.level == PATIENT_LEVEL:
        (folder / f"{task.game}.{os.getpid()}.thinking").touch()
        while not (folder / f"{task.game}.go").exists() and not interrupted.wait(0.02):
            pass
    return last_free_point(task)


def accepts_finish(task):
    return task.level == AGREEABLE_LEVEL


def analyse_live(caller, question, seconds):
    """Nothing is found, at once. A question of `patient` leaves a file, and waits to be stopped."""
    if question == b"patient":
        (Path(os.environ["FAKE_ENGINE_FOLDER"]) / f"{caller}.analysing").touch()
        interrupted.wait()
        return None
    return {"choices": []}
