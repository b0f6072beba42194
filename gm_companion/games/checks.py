"""What the rest of the app may ask about a tabletop game's Traits, and checks on them."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Callable
from random import Random
from typing import Any, NamedTuple, Protocol, TypeVar

from gm_companion.campaign.records import AnySheet
from gm_companion.campaign.state import Campaign
from gm_companion.rules.dice import Throw
from gm_companion.rules.house import HouseRules
from gm_companion.rules.modifiers import Modifier

Sheet = TypeVar("Sheet", bound=AnySheet)


class Listed(NamedTuple):
    """Something on a sheet, known by its name alone."""

    name: str


class Checks(Protocol[Sheet]):
    takes_numbers: bool  # A difficulty may be a number, as well as a word.
    has_social_wounds: bool = False

    @abstractmethod
    def traits(self, campaign: Campaign, sheet: Sheet) -> list[str]:
        """The names that a check of theirs is likely to be on."""

    def alias(self, sheet: Sheet, name: str) -> str | None:
        """The one of `traits` that this is another name for."""
        return None

    @abstractmethod
    def removable(self, sheet: Sheet) -> list[str]:
        """The names that can be taken off the sheet."""

    @abstractmethod
    def without(self, sheet: Sheet, name: str) -> Sheet: ...

    @abstractmethod
    def levels(self, rules: HouseRules) -> dict[str, int]:
        """The words for a level or a difficulty, lowest first."""

    @abstractmethod
    def level_words(self, points: int, rules: HouseRules) -> str:
        """For a difficulty or a result."""

    @abstractmethod
    def level_data(self, points: int) -> str | int:
        """The same as a JSON value."""

    @abstractmethod
    def modifier(self, campaign: Campaign, sheet: Sheet, trait: str, social: bool) -> Modifier:
        """What they have before the dice."""

    @abstractmethod
    def is_out(self, sheet: Sheet, social: bool) -> bool: ...

    @abstractmethod
    def ways(self, rules: HouseRules, opposed: bool) -> Counter[int]:
        """How many throws add each amount to the first side's lead."""

    @abstractmethod
    def thrown(self, rules: HouseRules, opposed: bool, typed: Any, chance: Callable[[], Random]) -> list[Throw]:
        """For each side that rolls. Call `chance` only for dice that weren't typed."""
