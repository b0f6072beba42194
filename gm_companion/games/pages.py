"""What printing may ask of a game. The answers are markup, which printing/ sets on paper."""

from abc import abstractmethod
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from gm_companion.campaign.queries.purses import purse_words
from gm_companion.campaign.records import Person
from gm_companion.games.lace.sheet_view import SheetView
from gm_companion.games.markup import Markup, bold, joined, masthead, paragraph, quiet, sized, text
from gm_companion.rules.house import HouseRules
from gm_companion.world.illustrations import Illustration


class PrintedPerson(NamedTuple):
    """Whom a sheet or a card is of, as plain values that can be sent to a worker."""

    person: Person[Any]
    view: SheetView | None  # If they play Lace & Steel.
    purse: int
    withheld: tuple[str, ...] = ()  # The secret homeland, faction and Ties that were left off.
    portrait: Illustration | None = None
    picture_folder: Path | None = None


class Pages(Protocol):
    @abstractmethod
    def front(self, subject: PrintedPerson, rules: HouseRules) -> Markup:
        """Of a character sheet."""

    def back(self, subject: PrintedPerson) -> Markup:
        """Whatever it leaves free is ruled for notes."""
        return text()

    @abstractmethod
    def caption(self, subject: PrintedPerson) -> Markup:
        """The line under their name."""

    @abstractmethod
    def card(self, subject: PrintedPerson, rules: HouseRules) -> Markup:
        """What stands between a card's heading and its purse."""

    @abstractmethod
    def crib(self, rules: HouseRules) -> Markup:
        """The game's rules in our own words, for the referee, with the house rules written into them."""


class TabletopPages(Pages):
    """A sheet is a heading, the game's own part, and the purse."""

    def __init__(self, title: str) -> None:
        self.title = title

    @abstractmethod
    def body(self, sheet: Any, rules: HouseRules) -> Markup: ...

    def caption(self, subject: PrintedPerson) -> Markup:
        return joined([self.title, subject.person.homeland, subject.person.faction])

    def front(self, subject: PrintedPerson, rules: HouseRules) -> Markup:
        person = subject.person
        parts = [sheet_heading(person.name, person.number, self.caption(subject), person.player)]
        parts.append(self.body(person.sheet, rules))
        if subject.purse:
            parts.append(paragraph(bold("Purse "), purse_words(subject.purse)))
        return text(*parts)


def sheet_heading(name: str, number: int, caption: Markup, player: str, warning: str = "") -> Markup:
    lines = [caption]
    if player:
        lines.append(quiet("Played by ", player))
    if warning:
        lines.append(bold(warning))
    return masthead(name, lines, text("No. ", bold(sized(24, number))))
