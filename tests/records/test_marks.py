from kropki.records.files import choose_game, read_records
from kropki.records.marks import Mark, marks_at
from kropki.records.record import Address
from kropki.rules.point import Point


def read(nodes):
    return choose_game(read_records(f"(;GM[40]SZ[9:7]RU[russian]{nodes})".encode()), 1)


def test_each_kind_of_mark_is_read():
    record = read(";B[aa]CR[aa]SQ[ba]TR[ca:da]MA[ea]SL[fa]LB[ab:Ż\\]1]AR[ac:cc]LN[ad:bd]L[ae][be]")
    assert set(marks_at(record, record.end)) == {
        Mark("circle", Point(0, 0)),
        Mark("square", Point(1, 0)),
        Mark("triangle", Point(2, 0)),
        Mark("triangle", Point(3, 0)),
        Mark("cross", Point(4, 0)),
        Mark("selected", Point(5, 0)),
        Mark("label", Point(0, 1), "Ż]1"),
        Mark("arrow", Point(0, 2), to=Point(2, 2)),
        Mark("line", Point(0, 3), to=Point(1, 3)),
        Mark("label", Point(0, 4), "a"),
        Mark("label", Point(1, 4), "b"),
    }


def test_a_mark_lasts_for_its_own_position_and_through_an_ending_that_has_no_node():
    record = read("RE[B+R]CR[aa];B[bb];W[cc]TR[cc]")
    shapes = [[mark.shape for mark in marks_at(record, Address(0, depth))] for depth in range(4)]
    assert shapes == [["circle"], [], ["triangle"], ["triangle"]]


def test_a_bad_mark_does_not_hide_the_good_ones():
    record = read(";B[aa]TR[a4][zz][bb]")
    assert marks_at(record, record.end) == [Mark("triangle", Point(1, 1))]


def test_a_long_label_is_cut():
    record = read(";B[aa]LB[aa:the key to the whole game]")
    assert [mark.text for mark in marks_at(record, record.end)] == ["the key to t"]
