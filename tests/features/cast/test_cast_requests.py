"""Building, buying and the catalogue, asked for with values."""

import pytest

from gm_companion.campaign.queries.catalogue import catalogue_of, shipped
from gm_companion.features.cast.building_arguments import Choices
from gm_companion.features.cast.building_commands import build, buy, refund, trade, untrade, xp
from gm_companion.features.cast.catalogue_commands import catalogue_remove, catalogue_restore, entry_request
from gm_companion.rules.lace.advancement import Purchase
from gm_companion.rules.lace.catalogue import AbilityEntry, SkillEntry, SkillNeeded, StatNeeded
from gm_companion.rules.lace.sheet import Tie, Trade
from gm_companion.rules.refusal import Refusal
from tests.play import Having

AWKWARD = 'a=b, "c" #'


@pytest.fixture
def guy(play):
    play.do("add Guy xp=60", "skill Guy Knives 2")
    return play.session.campaign.cast[0]


def submitted(play, request):
    """Its message, having checked that the words which the Chronicle shows for it would do the same."""
    by_values = play.session.preview(request)
    by_words = play.session.run(by_values.words)
    assert (by_values.message, by_values.changes) == (by_words.message, by_words.changes)
    return by_values.message


def test_a_build_takes_its_choices_as_values(play):
    choices = Choices(
        trades=(Trade("dexterity", "reason", 2),),
        skills=((AWKWARD, 2),),
        purchases=(Purchase("skill", AWKWARD), Purchase("skill", "polearms")),
        ties=(Tie(AWKWARD, 2), Tie("Rupert", 1, antipathy=True)),
    )
    message = submitted(play, build.request("Flavia satyr", choices, {"xp": 17, "player": "Kit", "number": 0}))
    assert message.startswith("Built Flavia satyr (no. 0): Human")
    assert play.show("0") == Having(xp=2, player="Kit")
    sheet = play.session.campaign.cast[0].sheet
    assert [(skill.name, skill.level) for skill in sheet.skills] == [(AWKWARD, 3), ("Polearms", 0)]
    assert sheet.ties == choices.ties


@pytest.mark.parametrize(
    ("choices", "reason"),
    [
        (Choices(trades=(Trade("dexterity", "reason", 0),)), "from 1 to 9"),
        (Choices(skills=((" ", 1),)), "can't be empty"),
        (Choices(skills=(("Knives", -1),)), "Knives's level"),
        (Choices(purchases=(Purchase("ability", "Dod"),)), "no Ability “Dod”"),
        (Choices(purchases=(Purchase("horse", "Dobbin"),)), "not “horse”"),
        (Choices(ties=(Tie("Zenda", 4),)), "from 1 to 3"),
    ],
)
def test_a_build_s_choices_are_checked(play, choices, reason):
    with pytest.raises(Refusal, match=reason):
        play.session.submit(build.request("Flavia", choices))


def test_a_purchase_raises_a_skill_that_they_have_and_can_be_refunded_once(play, guy):
    knives = Purchase("skill", "Knives")
    assert "Knives 3 for 5 XP" in submitted(play, buy.request(guy, knives))
    assert "for 10 XP" in submitted(play, buy.request(guy, Purchase("skill", "Level 2"), trained=True))
    assert "gives up Knives 3 for 5 XP" in submitted(play, refund.request(guy, knives))
    with pytest.raises(Refusal, match="no purchase of “Knives”"):
        play.session.submit(refund.request(guy, knives))


def test_a_trade_off_is_made_and_taken_back(play, guy):
    submitted(play, trade.request(guy, "magic", "reason", 2))
    assert play.session.campaign.cast[0].sheet.trades == (Trade("magic", "reason", 2),)
    submitted(play, untrade.request(guy, "reason"))
    assert not play.session.campaign.cast[0].sheet.trades


def test_an_award_that_waited_is_dated_when_it_was_made(play, guy):
    made = play.session.present().moment.at
    play.do("wait 1d")
    play.session.submit(xp.request([guy], 2)._replace(made=made))
    assert play.show("xp Guy")["ledger"][-1] == Having(day="2027-05-01", points=2)


def test_an_entry_of_the_catalogue_is_defined_and_renamed_with_values(play):
    skill = SkillEntry("", "after", (StatNeeded("magic", 3),), AWKWARD)
    submitted(play, entry_request(skill))
    needs = (SkillNeeded("after", 1), SkillNeeded(AWKWARD, 0))
    submitted(play, entry_request(AbilityEntry("", "spell", 60, needs, ("dodge",), "troll", True, True, 90, 2)))
    submitted(play, entry_request(SkillEntry("", "Before"), replacing=skill))
    entry = catalogue_of(play.session.campaign).ability("spell")
    assert entry.needs == ["Troll", "Before 1", f"{AWKWARD} 0", "Dodge"]
    assert (entry.reaction, entry.spell, entry.lasts, entry.heals) == (True, True, 90, 2)


def test_an_ability_can_t_need_one_skill_twice(play):
    needs = (SkillNeeded("Knives", 1), SkillNeeded("knives", 2))
    with pytest.raises(Refusal, match="given twice"):
        play.session.submit(entry_request(AbilityEntry("", "Throw", 60, needs)))


def test_a_shipped_entry_is_known_by_its_name_though_it_has_no_id(play):
    last = shipped().skills[-1]
    assert submitted(play, catalogue_remove.request(last)).startswith(f"{last.name} is out")
    assert submitted(play, catalogue_restore.request(last)).startswith(f"Restored {last.name}")
