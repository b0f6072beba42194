"""How sheets and entries follow a change to the catalogue."""

import pytest
from msgspec.structs import replace

from gm_companion.rules.lace.catalogue import AbilityEntry, Catalogue, SkillEntry, SkillNeeded
from gm_companion.rules.lace.revisions import Renaming, brought_up_to_date, require_no_circle, require_sound
from gm_companion.rules.lace.sheet import Sheet, Skill
from gm_companion.rules.refusal import Refusal

RIDING = SkillEntry("", "Riding")
MOUNT = AbilityEntry("", "Mount", 60, (SkillNeeded("Riding", 1),))
CHARGE = AbilityEntry("", "Charge", 60, after=("Mount",))


def test_an_ability_may_need_an_unlisted_skill_but_not_an_unlisted_ability():
    require_sound(MOUNT, Catalogue([MOUNT]))
    with pytest.raises(Refusal, match="comes after “Mount”"):
        require_sound(CHARGE, Catalogue([CHARGE]))


def test_abilities_can_t_come_after_each_other():
    require_no_circle(Catalogue([MOUNT, CHARGE]))
    with pytest.raises(Refusal, match="Charge needs Mount needs Charge"):
        require_no_circle(Catalogue([replace(MOUNT, after=("charge",)), CHARGE]))


def test_a_sheet_follows_the_catalogue_at_its_own_level_unless_it_was_entered_by_hand():
    slower = replace(MOUNT, seconds=600)
    bought = Sheet(abilities=(MOUNT.at_level(2),))
    assert brought_up_to_date(bought, [(MOUNT, slower)]).abilities == (slower.at_level(2),)
    by_hand = Sheet(abilities=(replace(MOUNT.at_level(2), seconds=1),))
    assert brought_up_to_date(by_hand, [(MOUNT, slower)]) == by_hand


def test_a_renamed_skill_is_still_its_abilities_primary():
    renaming = Renaming(RIDING, "Equitation")
    sheet = renaming.on_sheet(Sheet(skills=(Skill("riding", 2),), abilities=(MOUNT.at_level(),)))
    assert (sheet.skills[0].name, sheet.abilities[0].skill) == ("Equitation", "Equitation")
    assert renaming.in_prerequisites(MOUNT).needs == ["Equitation 1"]


def test_a_renaming_never_merges_two_things_on_a_sheet():
    with pytest.raises(Refusal, match="both Riding and Equitation"):
        Renaming(RIDING, "Equitation").on_sheet(Sheet(skills=(Skill("Riding", 2), Skill("Equitation", 1))))
