"""QR codes for the page to draw."""


def qr_rows(link: str) -> list[str]:
    import segno

    return ["".join(map(str, row)) for row in segno.make_qr(link, error="m").matrix]
