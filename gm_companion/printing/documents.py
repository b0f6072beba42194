"""Sheets, cards and the crib, put on their pages."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from gm_companion.campaign.queries.purses import purse_words
from gm_companion.games.markup import Markup, bold, joined, masthead, paragraph, quiet, section, sized, text, unbroken
from gm_companion.games.pages import PrintedPerson
from gm_companion.games.registry import game_called, game_of
from gm_companion.printing.paper import Paper
from gm_companion.printing.pdf import open_pdf
from gm_companion.printing.pictures import embedded
from gm_companion.rules.house import BY_GAME, HouseRules
from gm_companion.world.illustrations import image_markup

Progress = Callable[[int, int], None]
CARDS_ACROSS = 2
CARDS_DOWN = 4
CARD_MARGIN = 11
_PORTRAIT_ROOM = (180, 180)
_CRIB_SIZES = (11.5, 10.5, 9.5, 9, 8.5, 8, 7.5, 6.5)


class Printed(NamedTuple):
    pages: int
    pdf: bytes


def sheets_pdf(people: Sequence[PrintedPerson], title: str, rules: HouseRules, paper: Paper, tell: Progress) -> Printed:
    """Each has an even number of pages, so that no leaf has two people on it."""
    with open_pdf(f"{title}: character sheets", paper) as writer:
        for done, subject in enumerate(people):
            tell(done, len(people))
            person = subject.person
            game_pages = game_of(person).pages
            top = masthead(person.name, [], text("No. ", bold(sized(14, person.number))), 14)
            front = writer.fitted(game_pages.front(subject, rules), writer.width, writer.height, 10, 9)
            back = writer.typeset(text(top, _portrait(subject), game_pages.back(subject)), writer.width, writer.height)
            sides = [front, back]
            if (front.pageCount() + back.pageCount()) % 2:
                sides.append(writer.typeset(top, writer.width, writer.height))
            pages = [(side, page) for side in sides for page in range(side.pageCount())]
            for number, (side, page) in enumerate(pages, 1):
                writer.new_page(f"{person.name} · {title}", f"Page {number} of {len(pages)}")
                writer.draw(side, page)
                if page == side.pageCount() - 1:
                    writer.room_for_notes(side)
    return Printed(writer.pages, writer.pdf)


def _portrait(subject: PrintedPerson) -> Markup:
    if not subject.portrait:
        return text()
    return paragraph(Markup(embedded(image_markup(subject.portrait, _PORTRAIT_ROOM), subject.picture_folder)))


def cards_pdf(people: Sequence[PrintedPerson], title: str, rules: HouseRules, paper: Paper, tell: Progress) -> Printed:
    """What won't fit goes on to the next card, which says whose it is."""
    with open_pdf(f"{title}: cards", paper) as writer:
        width = writer.width / CARDS_ACROSS
        height = writer.height / CARDS_DOWN
        inner_width = width - 2 * CARD_MARGIN
        inner_height = height - 2 * CARD_MARGIN - 8
        placed = 0
        for done, subject in enumerate(people):
            tell(done, len(people))
            card = writer.fitted(_card(subject, rules), inner_width, inner_height, 8.5, 7.5)
            parts = card.pageCount()
            for part in range(parts):
                place = placed % (CARDS_ACROSS * CARDS_DOWN)
                placed += 1
                if place == 0:
                    writer.new_page(title, f"Page {writer.pages + 1}")
                row, column = divmod(place, CARDS_ACROSS)
                x, y = column * width, row * height
                writer.cutting_line(x, y, width, height)
                writer.draw(card, part, x + CARD_MARGIN, y + CARD_MARGIN)
                if parts > 1:
                    whose = f"No. {subject.person.number} {subject.person.name[:40]}: card {part + 1} of {parts}"
                    foot = writer.typeset(quiet(whose), inner_width, points=6.5)
                    writer.draw(foot, 0, x + CARD_MARGIN, y + height - 17)
    return Printed(writer.pages, writer.pdf)


def _card(subject: PrintedPerson, rules: HouseRules) -> Markup:
    person = subject.person
    pages = game_of(person).pages
    caption = quiet(joined([pages.caption(subject), person.player]))
    parts = [masthead(person.name, [caption], bold(sized(14, person.number)), 14), pages.card(subject, rules)]
    if subject.purse:
        parts.append(paragraph(quiet("Purse: "), purse_words(subject.purse)))
    if person.notes:
        parts.append(paragraph(quiet("Notes: "), person.notes))
    return text(*parts)


def crib_pdf(game_word: str, title: str, rules: HouseRules, paper: Paper) -> Printed:
    """As large as fits on one page."""
    game = game_called(game_word)
    top = masthead("Referee's crib", [joined([game.title, title])], "", 20)
    html = unbroken(text(top, game.pages.crib(rules), _house_rules(game.title, rules)))
    with open_pdf(f"{title}: referee's crib", paper) as writer:
        for points in _CRIB_SIZES:
            page = writer.typeset(html, writer.width, points=points)
            if page.size().height() <= writer.height:
                break
        writer.new_page(title, "Referee's crib")
        writer.draw(page)
    return Printed(writer.pages, writer.pdf)


def _house_rules(game_title: str, rules: HouseRules) -> Markup:
    changed = []
    for rule in BY_GAME.get(game_title, ()):
        value = rule.value(rules)
        if value != rule.value(HouseRules()):
            changed.append(text(bold(rule.title), " ", rule.choices.get(value, value)))
    return section("House rules", joined(changed) or "All are at their defaults.")
