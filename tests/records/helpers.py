"""Records from text, for tests that need no file."""

from kropki.records.files import read_records, render
from kropki.records.replay import position

CAPTURE = ";B[dc];W[dd];B[cd];W[hb];B[ed];W[hc];B[de]"
"""Seven moves, the last of which closes a diamond around W's dot on dd."""
RING = ".dceddecddc"
FLAGS = (
    "Punish=0,Holes=1,AddTurn=0,MustSurr={0},MinArea={0},Pass=0,Stop={0},LastSafe=0,ScoreTerr=0,"
    "InstantWin=0"
)
SPORT, TERRITORY = f"RU[{FLAGS.format(1)}]", f"RU[{FLAGS.format(0)}]"


def read(data, encoding=None):
    return next(read_records(data.encode() if isinstance(data, str) else data, encoding)).read()


def sgf(header=SPORT, moves=CAPTURE):
    return f"(;GM[40]SZ[9:7]{header}{moves})"


def through(record, *kinds):
    """The record after it has been written and read in each format in turn."""
    for kind in kinds:
        record = read(render(record, kind))
    return record


def figures(record):
    """The captures, the scores, and the ending with its winners."""
    referee = position(record)
    outcome = referee.outcome
    return referee.sheet.captured, referee.scores, outcome and (outcome.ending, *outcome.winners)
