"""Sheets, cards and the crib, put on their pages. Call `pdf.start_qt` before importing this."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QTextDocument

from gm_companion.campaign.queries.purses import purse_words
from gm_companion.campaign.records import game_of
from gm_companion.games.markup import Markup, bold, heading, joined, masthead, paragraph, quiet, sized, text, unbroken
from gm_companion.printing import lace, tabletop
from gm_companion.printing.crib import crib
from gm_companion.printing.pdf import Paper
from gm_companion.printing.pdf_writer import PdfWriter
from gm_companion.printing.subjects import Subject
from gm_companion.rules.blades import sheet as blades
from gm_companion.rules.house import HouseRules
from gm_companion.rules.stunts import sheet as stunts

Progress = Callable[[int, int], None]
Printed = tuple[int, bytes]  # How many pages, and the PDF.
ACROSS, DOWN, CARD_MARGIN = 2, 4, 11
_ROOM_TO_WRITE = 90
_CRIB_SIZES = (11.5, 10.5, 9.5, 9, 8.5, 8, 7.5, 6.5)


def sheets_pdf(people: Sequence[Subject], title: str, rules: HouseRules, paper: Paper, tell: Progress) -> Printed:
    """Each has an even number of pages, so that no leaf has two people on it."""
    with PdfWriter(f"{title}: character sheets", paper) as writer:
        notes = writer.set(heading("Notes", 0), writer.width)
        for done, subject in enumerate(people):
            tell(done, len(people))
            person = subject.person
            top = masthead(person.name, [], text("No. ", bold(sized(14, person.number))), 14)
            front = _fitted(writer, _front(subject, rules), writer.width, writer.height, (10, 9))
            back = writer.set(text(top, lace.back(subject.view) if subject.view else ""), writer.width, writer.height)
            sides = [front, back]
            if (front.pageCount() + back.pageCount()) % 2:
                sides.append(writer.set(top, writer.width, writer.height))
            pages = [(side, page) for side in sides for page in range(side.pageCount())]
            for number, (side, page) in enumerate(pages, 1):
                writer.new_page(f"{person.name} · {title}", f"Page {number} of {len(pages)}")
                writer.draw(side, page)
                if page == side.pageCount() - 1:
                    _room_for_notes(writer, side, notes)
    return writer.pages, writer.pdf


def _fitted(writer: PdfWriter, html: str, width: float, height: float, sizes: Sequence[float]) -> QTextDocument:
    """At the first size that fits one page; or, if it has to go over anyway, at the first."""
    first = writer.set(html, width, height, sizes[0])
    if first.pageCount() == 2:
        for points in sizes[1:]:
            if (smaller := writer.set(html, width, height, points)).pageCount() == 1:
                return smaller
    return first


def _room_for_notes(writer: PdfWriter, side: QTextDocument, title: QTextDocument) -> None:
    used = side.documentLayout().blockBoundingRect(side.lastBlock()).bottom() - (side.pageCount() - 1) * writer.height
    if writer.height - used > _ROOM_TO_WRITE:
        writer.draw(title, y=used + 12)
        writer.ruled(used + 30)


def _about(subject: Subject) -> Markup:
    person = subject.person
    return joined([game_of(type(person.sheet)).title, person.homeland, person.faction])


def _front(subject: Subject, rules: HouseRules) -> Markup:
    person, sheet = subject.person, subject.person.sheet
    if subject.view:
        return lace.front(subject.view, subject.purse)
    lines = [_about(subject), quiet("Played by ", person.player) if person.player else ""]
    return text(
        masthead(person.name, lines, text("No. ", bold(sized(24, person.number)))),
        tabletop.blades_front(sheet, rules) if isinstance(sheet, blades.Sheet) else "",
        tabletop.stunts_front(sheet, rules) if isinstance(sheet, stunts.Sheet) else "",
        paragraph(bold("Purse "), purse_words(subject.purse)) if subject.purse else "",
    )


def _card(subject: Subject, rules: HouseRules) -> Markup:
    person, sheet = subject.person, subject.person.sheet
    about, body = lace.card(subject.view) if subject.view else (_about(subject), text())
    return text(
        masthead(person.name, [quiet(joined([about, person.player]))], bold(sized(14, person.number)), 14),
        body,
        tabletop.blades_card(sheet, rules) if isinstance(sheet, blades.Sheet) else "",
        tabletop.stunts_card(sheet, rules) if isinstance(sheet, stunts.Sheet) else "",
        paragraph(quiet("Purse: "), purse_words(subject.purse)) if subject.purse else "",
        paragraph(quiet("Notes: "), person.notes) if person.notes else "",
    )


def cards_pdf(people: Sequence[Subject], title: str, rules: HouseRules, paper: Paper, tell: Progress) -> Printed:
    """What won't fit goes on to the next card, which says whose it is."""
    with PdfWriter(f"{title}: cards", paper) as writer:
        width, height = writer.width / ACROSS, writer.height / DOWN
        inner, placed = width - 2 * CARD_MARGIN, 0
        for done, subject in enumerate(people):
            tell(done, len(people))
            card = _fitted(writer, _card(subject, rules), inner, height - 2 * CARD_MARGIN - 8, (8.5, 7.5))
            for part in range(count := card.pageCount()):
                row, column = divmod(placed % (ACROSS * DOWN), ACROSS)
                if not (row or column):
                    writer.new_page(title, f"Page {writer.pages + 1}")
                box, placed = QRectF(column * width, row * height, width, height), placed + 1
                writer.cutting_line(box)
                writer.draw(card, part, box.left() + CARD_MARGIN, box.top() + CARD_MARGIN)
                if count > 1:
                    whose = f"No. {subject.person.number} {subject.person.name[:40]}: card {part + 1} of {count}"
                    writer.draw(
                        writer.set(quiet(whose), inner, points=6.5), 0, box.left() + CARD_MARGIN, box.bottom() - 17
                    )
    return writer.pages, writer.pdf


def crib_pdf(game: str, title: str, rules: HouseRules, paper: Paper) -> Printed:
    """As large as fits on one page."""
    with PdfWriter(f"{title}: referee's crib", paper) as writer:
        html = unbroken(crib(game, title, rules))
        at = partial(writer.set, html, writer.width, -1)
        page = at(
            _CRIB_SIZES[bisect_left(_CRIB_SIZES[:-1], True, key=lambda n: at(n).size().height() <= writer.height)]
        )
        writer.new_page(title, "Referee's crib")
        writer.draw(page)
    return writer.pages, writer.pdf
