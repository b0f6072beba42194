"""What the rest of the app may ask of a game.

These are protocols that a game subclasses, so mypy names any attribute or method that it has left out.
"""

from abc import abstractmethod
from collections.abc import Callable, Mapping
from random import Random
from typing import Any, Protocol, TypeVar

from msgspec.structs import replace

from gm_companion.campaign.present import Present
from gm_companion.campaign.records import AnySheet, GameWord, Person, Record
from gm_companion.campaign.state import Campaign
from gm_companion.games.checks import Checks
from gm_companion.games.duels import Duels, TabletopDuels
from gm_companion.games.keys import Field, Kind
from gm_companion.games.pages import Pages
from gm_companion.rules.house import HouseRules

Sheet = TypeVar("Sheet", bound=AnySheet)


class Game(Protocol[Sheet]):
    word: GameWord  # As it is typed and stored: `blades`.
    title: str
    short_title: str
    pitch: str  # What kind of game it is, for someone choosing.
    other_names: tuple[str, ...] = ()  # That a roster may call it by.
    sheet: type[Sheet]
    keys: Mapping[str, Kind]  # Besides those that everyone has. Each names a field of the sheet.
    roster_fields: tuple[Field, ...]  # For its lists, and for each of its keys that no other game has titled.
    duels: Duels[Any]
    pages: Pages

    def __hash__(self) -> int:
        return hash(self.word)

    # Describing someone

    @abstractmethod
    def data(self, present: Present, person: Person[Sheet]) -> dict[str, Any]:
        """The JSON fields that `show` gives, besides a name, a number and the like. One of them is `status`."""

    @abstractmethod
    def sheet_words(self, sheet: Sheet) -> str:
        """What they are, in a few words, for when they are added."""

    @abstractmethod
    def state_words(self, present: Present, person: Person[Sheet]) -> str:
        """How they stand now, in a few words."""

    @abstractmethod
    def wounds_in_brief(self, present: Present, person: Person[Sheet]) -> str:
        """For the initiative board. Empty if they are unhurt."""

    @abstractmethod
    def initiative(self, sheet: Sheet, rules: HouseRules, chance: Random) -> int:
        """A rolled score for the board. How is ours, since no game has a turn order."""

    def full_text(self, present: Present, person: Person[Sheet]) -> str:
        """What `show` says."""
        return f"{person.number} {person.name}: {self.state_words(present, person)}"

    def search_words(self, sheet: Sheet) -> list[str]:
        """What on the sheet the cast list can find them by."""
        return []

    def worked_out(self, sheet: Sheet) -> str:
        """Figures that follow from the sheet, for whoever reads an exported roster."""
        return ""

    def is_npc(self, person: Person[Sheet]) -> bool:
        return not person.player

    # Changing a sheet

    def entered(self, sheet: Sheet, field: str) -> Any:
        """A field as the GM entered it, whatever play has done to it since."""
        return getattr(sheet, field)

    def edited(self, sheet: Sheet, fields: Mapping[str, Any]) -> Sheet:
        """With these fields entered, and whatever follows from that."""
        return replace(sheet, **fields)

    @abstractmethod
    def fresh_copy(self, campaign: Campaign, person: Person[Sheet]) -> Sheet:
        """For a clone, who is unhurt."""

    # Recovery

    @abstractmethod
    def ailments(self, present: Present, person: Person[Sheet]) -> list[str]:
        """What a full recovery would mend."""

    @abstractmethod
    def recovery(self, person: Person[Sheet], new_id: Callable[[], str], at: int, routine: bool) -> Record:
        """The record that heals them fully. A `routine` one is everybody's, at an event's end."""


class TabletopGame(Game[Sheet], Protocol[Sheet]):
    """One that is played with dice and no clock, so that wounds are kept on the sheet.

    Its sheet has `wounds`, a tuple in the order taken, and `out`, which says that they can't fight.
    """

    duels: TabletopDuels[Any]
    checks: Checks[Sheet]

    @abstractmethod
    def healed(self, sheet: Sheet) -> Sheet:
        """Of everything."""

    def fresh_copy(self, campaign: Campaign, person: Person[Sheet]) -> Sheet:
        return self.healed(person.sheet)

    def recovery(self, person: Person[Sheet], new_id: Callable[[], str], at: int, routine: bool) -> Record:
        return replace(person, sheet=self.healed(person.sheet))

    # For `why`

    @abstractmethod
    def harm_words(self, sheet: Sheet, rules: HouseRules) -> str:
        """Their wounds, and what those cost them."""

    @abstractmethod
    def rule_of_change(self, before: Sheet, after: Sheet, rules: HouseRules) -> str:
        """The rule behind a new wound or other setback. Empty if there was none."""

    @abstractmethod
    def rule_of_status(self, sheet: Sheet, status: str) -> str:
        """Why they can't fight. Empty if they can."""
