"""A link as a QR code, for the screen or for a poster."""

from base64 import b64encode
from io import BytesIO

from gm_companion.games.markup import Markup, masthead, paragraph, quiet, sized, text
from gm_companion.language.effects import Answer
from gm_companion.printing.paper import Paper
from gm_companion.printing.pdf import pdf_bytes

_POSTER_SCALE = 24  # Pixels to a square, so that a printer's smoothing can't blur them.
_POSTER_STEPS = (
    "1. Join the Wi-Fi. Its name: ______________________",
    "2. If your phone says that there is no internet, stay connected.",
    "3. Point your camera at the code, and open the link.",
)


def qr_png(link: str, scale: int = 1) -> bytes:
    """Black on white, with the white border that a camera needs."""
    import segno  # With Phones off, it is never loaded.

    png = BytesIO()
    segno.make_qr(link, error="m").save(png, kind="png", scale=scale)
    return png.getvalue()


def players_poster(title: str, link: str, file: str, paper: Paper) -> Answer:
    picture = b64encode(qr_png(link, _POSTER_SCALE)).decode()
    page = text(
        masthead("The player screen, on your phone", [title], "Players"),
        Markup(f'<p align="center"><img src="data:image/png;base64,{picture}" width="560" height="560"></p>'),
        *(paragraph(sized(16, step), above=10) for step in _POSTER_STEPS),
        paragraph(quiet(link), above=16),
    )
    return Answer(f"Printed the players' code to {file}.", {"file": file}, pdf_bytes(page, title, paper))
