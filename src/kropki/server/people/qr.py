"""QR codes, as rows of 0 and 1 for the page to draw."""


def qr_rows(link: str) -> list[str]:
    # Only the worker that runs this needs the library.
    import segno

    return ["".join(map(str, row)) for row in segno.make_qr(link, error="m").matrix]
