"""Reading nets: a quiet dot after which every reply nearby still leaves a capture or a ladder.

Captures that the dot or the reply threatens count as counter-captures in those ladders, so a race
is read too.
"""

from kropki.engine.board.captures import capture_at, make
from kropki.engine.board.state import Board, mask_of, unmake
from kropki.engine.jit import at, compiled, i64, inlined
from kropki.engine.tactics.ladders import LadderReader, add_counters, read_ladder
from kropki.engine.tactics.threats import threats_allowed, threats_made

ATTACK_RADIUS, REPLY_RADIUS = 3, 4
"""How many steps from the dot a ladder may begin, and a reply may stand."""


@inlined
def _free_cell(board: Board, middle: int, radius: int, index: int) -> int:
    """A cell of the square around `middle`, by its number there. 0 unless it is a free point."""
    side, stride = 2 * radius + 1, board.stride
    x, y = middle % stride + index % side - radius, middle // stride + index // side - radius
    is_inside = 0 < x <= board.width and 0 < y <= board.height
    return y * stride + x if is_inside and not board.control[at(y * stride + x)] else 0


@compiled
def _gain_at(board: Board, reader: LadderReader, cell: int) -> int:
    attacker, defender = board.turn, board.next_mark[board.turn]
    if not cell or board.control[at(cell)] or not mask_of(board, cell, attacker):
        return 0
    return capture_at(board, cell, attacker) or read_ladder(board, reader, cell, attacker, defender)


@compiled
def _best_attack(board: Board, reader: LadderReader, middle: int) -> tuple[int, int]:
    """The first dot of the largest capture or ladder near a point, and its gain."""
    best = most = i64(0)
    for index in range((2 * ATTACK_RADIUS + 1) ** 2):
        cell = _free_cell(board, middle, i64(ATTACK_RADIUS), index)
        gain = _gain_at(board, reader, cell)
        if gain > most:
            best, most = cell, gain
    return best, most


@compiled
def _give_counters(board: Board, reader: LadderReader, kept: int, count: int) -> None:
    """Let the next ladders begin with `kept` earlier counter-captures and the board's new ones."""
    reader.counters = kept
    add_counters(board, reader, count)
    reader.given_counters = reader.counters


@compiled
def read_net(board: Board, reader: LadderReader, cell: int) -> int:
    """The half points that the player on turn wins by a dot here, beyond what a ladder would."""
    at_start, before = board.changes, _best_attack(board, reader, cell)[1]
    # Always true, but a literal True would make Numba compile the callees a second time.
    captures_only = board.cells > 0
    defender = board.next_mark[board.turn]
    make(board, cell, board.turn)
    _give_counters(board, reader, i64(0), threats_allowed(board, cell, defender, captures_only))
    allowed = reader.given_counters
    threat, won = _best_attack(board, reader, cell)
    # The likeliest refutation is to take the point of the threat, so that is tried first.
    for index in range(-1, (2 * REPLY_RADIUS + 1) ** 2):
        if won <= before:
            break
        reply = threat if index < 0 else _free_cell(board, cell, i64(REPLY_RADIUS), index)
        if reply:
            changes = board.changes
            make(board, reply, defender)
            _give_counters(board, reader, allowed, threats_made(board, defender, captures_only))
            if _gain_at(board, reader, threat) < won:
                won = min(won, _best_attack(board, reader, cell)[1])
            unmake(board, changes)
    unmake(board, at_start)
    reader.given_counters = 0
    return max(won - before, 0)
