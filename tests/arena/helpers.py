import os
import shlex
import subprocess
import sys
from pathlib import Path

import psutil

MOCK = Path(__file__).with_name("mock_engine.py")
RULES_OF = {"gtp": "sport", "oppai": "sport", "kropla": "territory"}


def side(protocol, *arguments):
    """An external engine that is Python with these arguments."""
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    return f"{protocol}:{join([sys.executable, *map(str, arguments)])}"


def mock(protocol, behaviour="correct", *log):
    return side(protocol, "-S", MOCK, protocol, behaviour, *log)


def have_ended(processes):
    """Wait for processes to end. An orphan that nobody has reaped yet has ended too."""

    def is_running(process):
        try:
            return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    for _ in range(600):
        if not any(map(is_running, processes)):
            return True
        psutil.wait_procs(processes, timeout=0.05)
    return False
