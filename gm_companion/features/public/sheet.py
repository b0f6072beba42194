"""A character's sheet, as their player may be handed it."""

from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import asdict, replace

from gm_companion.campaign.records import Anyone
from gm_companion.campaign.state import Campaign
from gm_companion.features.canon.articles import Reader
from gm_companion.features.canon.belonging import NOTES, Bond, bonds_of
from gm_companion.features.canon.public_world import Omissions, public_world
from gm_companion.features.canon.secrecy import WITHHELD, gives_away, has_secret_names
from gm_companion.games.lace.sheet_view import AbilityLine, SheetView
from gm_companion.world.secrets import public_name, public_text

Value = TypeVar("Value")


class PublicSheet:
    """A secret homeland or faction leaves no trace. A secret Tie keeps its row, since it can still be burned."""

    def __init__(self, campaign: Campaign, who: Anyone) -> None:
        self._campaign = campaign
        self._who = who
        bonds = [bond for bond in bonds_of(who) if bond.kind != NOTES]
        self.withheld = tuple(bond.name for bond in bonds if self._is_secret(bond))

    def person(self) -> Anyone:
        who = self._who
        shown = replace(who, notes="", homeland=self._bond(who.homeland), faction=self._bond(who.faction))
        return _without_marks(shown)

    def view(self, whole: SheetView) -> SheetView:
        shown = whole._replace(
            notes="",
            homeland=self._bond(whole.homeland),
            faction=self._bond(whole.faction),
            ties=tuple(tie._replace(name=self._bond(tie.name) or WITHHELD) for tie in whole.ties),
            abilities=tuple(map(self._ability, whole.abilities)),
        )
        return _without_marks(shown)

    def _bond(self, name: str) -> str:
        return "" if name in self.withheld else name

    def _is_secret(self, bond: Bond) -> bool:
        name = public_name(bond.name)
        if not name:
            return True
        if not has_secret_names(self._campaign):  # Most campaigns never need the world loaded.
            return False
        found = Reader(self._campaign).bond_target(bond._replace(name=name))
        if found.missing:
            return gives_away(self._campaign, name)
        return not found.public

    def _ability(self, ability: AbilityLine) -> AbilityLine:
        description = public_text(ability.description)
        if description and has_secret_names(self._campaign):
            description = public_world(self._campaign).without_names(description, Omissions())
        return ability._replace(description=description)


def _without_marks(value: Value) -> Value:
    """Every word of it, however deep, up to any `GM:`. A skill, Ability or Trait that is left with no name goes."""
    cleaned: Any = value
    if isinstance(value, str):
        cleaned = public_name(value)
    elif isinstance(value, Struct):
        cleaned = replace(value, **{key: _without_marks(each) for key, each in asdict(value).items()})
    elif isinstance(value, tuple) and hasattr(value, "_fields"):
        cleaned = type(value)(*map(_without_marks, value))
    elif isinstance(value, tuple):
        cleaned = tuple(each for each in map(_without_marks, value) if getattr(each, "name", None) != "")
    return cleaned  # type: ignore[no-any-return]
