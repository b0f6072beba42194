"""A Tarafore character: Traits on the campaign's scale, and wounds."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from gm_companion.rules.fields import Name, Points
from gm_companion.rules.house import HouseRules
from gm_companion.rules.stunts.tables import CLASSIC, COMPRESSED, RANKS, Scale
from gm_companion.rules.text import plain

LOWEST_TRAIT = -99
HIGHEST_TRAIT = 99
TraitLevel = Annotated[int, Meta(ge=LOWEST_TRAIT, le=HIGHEST_TRAIT)]


class Trait(Struct, frozen=True, omit_defaults=True):
    name: Name
    level: TraitLevel
    item: bool = False


class Wound(Struct, frozen=True, omit_defaults=True):
    ranks: Points = 0  # Off each contest in which it counts, until it is healed.
    out: bool = False
    social: bool = False

    def __str__(self) -> str:
        if self.out:
            return "routed" if self.social else "out"
        if self.ranks > 1:
            return "Humiliated" if self.social else "Grievous wound"
        return "Rattled" if self.social else "Wound"


class Sheet(Struct, frozen=True, omit_defaults=True, tag_field="game", tag="stunts"):
    gear: TraitLevel = 0
    mooks: Points = 0  # How many, if this is a band. It fights as one combatant.
    traits: tuple[Trait, ...] = ()
    wounds: tuple[Wound, ...] = ()

    def wounds_in(self, *, social: bool) -> list[Wound]:
        """Those that count in that kind of conflict: a physical wound in any, a social one only in its own kind."""
        return [wound for wound in self.wounds if social or not wound.social]

    def out_of(self, *, social: bool) -> bool:
        return any(wound.out for wound in self.wounds_in(social=social))

    @property
    def out(self) -> bool:
        """Of everything."""
        return self.out_of(social=False)

    @property
    def routed(self) -> bool:
        """Out of social conflicts, for having lost one."""
        return any(wound.out and wound.social for wound in self.wounds)

    def penalty(self, scale: Scale, *, social: bool) -> int:
        return -scale.rank * sum(wound.ranks for wound in self.wounds_in(social=social))

    def trait(self, name: str) -> Trait | None:
        return trait_called(self.traits, name)


def trait_called(traits: tuple[Trait, ...], name: str) -> Trait | None:
    return next((trait for trait in traits if plain(trait.name) == plain(name)), None)


def scale_of(rules: HouseRules) -> Scale:
    return CLASSIC if rules.scale == "classic" else COMPRESSED


def rescaled(traits: tuple[Trait, ...], old: Scale, new: Scale) -> tuple[Trait, ...]:
    """The Traits on another scale, each at the nearest rank."""
    converted = []
    for trait in traits:
        ranks = round((trait.level - old.average) / old.rank)
        level = max(LOWEST_TRAIT, min(HIGHEST_TRAIT, new.value(ranks)))
        converted.append(replace(trait, level=level))
    return tuple(converted)


def rank_name(level: int, scale: Scale) -> str:
    return next((name for name, ranks in RANKS.items() if scale.value(ranks) == level), "")


def with_trait(traits: tuple[Trait, ...], new: Trait) -> tuple[Trait, ...]:
    """In the place of any of the same name, or else last."""
    if not trait_called(traits, new.name):
        return (*traits, new)
    return tuple(new if plain(trait.name) == plain(new.name) else trait for trait in traits)
