"""Exact reading of forcing lines: each dot threatens a capture, until one cannot be parried."""

from typing import Annotated

from kropki.engine.board.captures import capture_at, make
from kropki.engine.board.state import MAX_THREATS, Board, unmake
from kropki.engine.jit import compiled, i64
from kropki.engine.record import Int64s, Record
from kropki.engine.tactics.threats import threats_allowed, threats_made

MAX_DEPTH = 100
MAX_TRIES = 400
"""The attacking dots tried for one ladder: enough to follow it across a tournament sheet."""
MAX_COUNTERS = 2 * MAX_THREATS
READING_BUDGET = 300_000
"""Of `board.flooded`, for all the ladders of one position: milliseconds, even in a large maze."""


class LadderReader(Record):
    threat: int  # What the first dot of the last ladder threatened, in half points.
    exposed: int  # What the defender could take beside that dot.
    gaps: Annotated[Int64s, MAX_THREATS]  # Where the attacker threatens to capture.
    counters: int
    given_counters: int  # So many of them are the caller's, from dots that `board.threats` lacks.
    counter_cell: Annotated[Int64s, MAX_COUNTERS]  # Where the defender may be able to capture.
    # The stack of a depth-first search, with an entry for each dot and its reply.
    changes: Annotated[Int64s, MAX_DEPTH]
    reply: Annotated[Int64s, MAX_DEPTH]
    tried: Annotated[Int64s, MAX_DEPTH]
    counters_at: Annotated[Int64s, MAX_DEPTH]


@compiled
def add_counters(board: Board, reader: LadderReader, count: int) -> int:
    """Add the board's new threats to the counter-captures. Returns the largest gain among them."""
    most = 0
    for index in range(min(count, MAX_COUNTERS - reader.counters)):
        reader.counter_cell[reader.counters] = board.new_threat_cell[index]
        reader.counters += 1
        most = max(most, i64(board.new_threat_gain[index]))
    return most


@compiled
def _best_reply(
    board: Board, reader: LadderReader, gaps: int, attacker: int, defender: int
) -> tuple[int, int]:
    """The reply that loses least, and that loss. The reply is 0 if a capture refutes the attack."""
    best, least = 0, 1 << 30
    for option in range(reader.counters + gaps):
        is_counter = option < reader.counters
        cell = reader.counter_cell[option] if is_counter else reader.gaps[option - reader.counters]
        taken = capture_at(board, cell, defender)
        if is_counter and not taken:
            continue
        changes = board.changes
        make(board, cell, defender)
        loss = 0 if board.control[cell] == defender else 2
        for gap in range(gaps):
            loss = max(loss, capture_at(board, reader.gaps[gap], attacker))
        unmake(board, changes)
        if taken and loss <= taken:
            return 0, 0
        if loss - taken < least:
            best, least = cell, loss - taken
    return best, least


@compiled
def read_ladder(
    board: Board, reader: LadderReader, start: int, attacker: int, defender: int
) -> int:
    """The half points that the attacker wins by force, starting with a dot that captures nothing.

    Each further dot stands beside the defender's last reply.
    """
    reader.threat, reader.exposed, reader.counters = 0, 0, reader.given_counters
    for index in range(min(board.threats, MAX_COUNTERS - reader.counters)):
        if board.threat_mark[index] == defender:
            reader.counter_cell[reader.counters] = board.threat_cell[index]
            reader.counters += 1
    # Always true, but a literal True would make Numba compile the callees a second time.
    at_start, captures_only = board.changes, board.cells > 0
    cell, depth, won = start, 0, 0
    for _ in range(MAX_TRIES):
        changes, counters = board.changes, reader.counters
        make(board, cell, attacker)
        gaps = (
            threats_made(board, attacker, captures_only) if board.control[cell] == attacker else 0
        )
        for gap in range(gaps):
            reader.gaps[gap] = board.new_threat_cell[gap]
            if not depth:
                reader.threat = max(reader.threat, board.new_threat_gain[gap])
        if gaps or not depth:
            exposed = add_counters(
                board, reader, threats_allowed(board, cell, defender, captures_only)
            )
            if not depth:
                reader.exposed = exposed
        reply, won = _best_reply(board, reader, gaps, attacker, defender) if gaps else (0, 0)
        if won:
            break
        if reply and depth < MAX_DEPTH:
            reader.changes[depth], reader.counters_at[depth] = changes, counters
            reader.reply[depth], reader.tried[depth] = reply, 0
            depth += 1
            make(board, reply, defender)
            add_counters(board, reader, threats_made(board, defender, captures_only))
        else:
            unmake(board, changes)
            reader.counters = counters
        cell, depth = _next_attack(board, reader, depth)
        if not depth:
            break
    unmake(board, at_start)
    return won


@compiled
def _next_attack(board: Board, reader: LadderReader, depth: int) -> tuple[int, int]:
    """The next dot to try and its depth, backing out of the lines that have none left."""
    while depth:
        level = depth - 1
        while reader.tried[level] < 8:
            cell = reader.reply[level] + board.steps[reader.tried[level]]
            reader.tried[level] += 1
            if not board.control[cell]:
                return cell, depth
        unmake(board, reader.changes[level])
        reader.counters = reader.counters_at[level]
        depth = level
    return 0, 0
