"""A position as text."""

from kropki.rules.sheet import Sheet


def diagram(sheet: Sheet) -> str:
    """Live dots are A, B, C…, dots inside a territory a, b, c…, and its other points commas."""

    def symbol(cell: int) -> str:
        if sheet.dots[cell]:
            return chr(ord("a" if sheet.held[cell] else "A") + sheet.dots[cell] - 1)
        return "," if sheet.held[cell] else "."

    symbols = [symbol(cell) for cell in sheet.cells()]
    rows = (symbols[start : start + sheet.width] for start in range(0, len(symbols), sheet.width))
    return "\n".join(" ".join(row) for row in rows)
