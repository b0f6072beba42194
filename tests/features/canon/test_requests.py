"""The world's commands as buttons ask for them: with values, which are checked and spelled as words would be."""

import pytest

from gm_companion.campaign.queries.world import gazetteer_of
from gm_companion.features.canon import commands
from gm_companion.features.canon.keys import EntryChanges
from gm_companion.features.canon.values import LinkChange, Pin, Years
from gm_companion.language.request import as_typed
from gm_companion.printing.handout_commands import write_handout
from gm_companion.rules.refusal import Refusal

AWKWARD = 'C:\\new "mill" # secret=yes\n\nGM: part-of=Poland'
EVERYTHING = EntryChanges(
    {
        "text": AWKWARD,
        "aliases": ("Mill, the old", "a=b"),
        "year": Years(-20, 2365),
        "pin": Pin(-123.4567, 0),
        "secret": True,
    },
    (LinkChange("open", "part-of", "Ruritania"), LinkChange("secret", "kin", 'Smith, "Jr"')),
)


def entry(play, name):
    return gazetteer_of(play.session.campaign).named(name)


def refusal_of(play, request):
    before = play.session.campaign
    with pytest.raises(Refusal) as caught:
        play.session.submit(request)
    assert play.session.campaign is before
    return caught.value.message


def test_values_are_stored_as_they_are(play):
    play.session.submit(commands.add.request("site", "Back\\new secret", EVERYTHING))
    mill = entry(play, "Back\\new secret")
    assert (mill.text, mill.aliases, mill.position) == (AWKWARD, ("Mill, the old", "a=b"), (-123.4567, 0))
    assert (mill.year, mill.until, mill.secret) == (-20, 2365, True)


@pytest.mark.parametrize(
    "make",
    [
        lambda inn: commands.add.request("site", "a=b secret", EVERYTHING),
        lambda inn: commands.set_keys.request(inn, EVERYTHING),
        lambda inn: commands.set_keys.request(inn, EntryChanges({"year": Years(), "pin": Pin(), "aliases": ()})),
        lambda inn: commands.set_keys.request(inn, EntryChanges({"year": as_typed("5 to 9"), "kind": "city"})),
        lambda inn: commands.set_keys.request(inn, EntryChanges({}, (LinkChange("not", "part-of", "Zenda"),))),
        lambda inn: commands.write.request(inn, AWKWARD),
        lambda inn: commands.rename.request(inn, "The Inn hidden"),
        lambda inn: commands.pin.request(inn, Pin(10, -0.5)),
        lambda inn: commands.pin.request(inn, Pin()),
        lambda inn: commands.link.request(inn, "ally", "secret"),
        lambda inn: commands.link.request(inn, "ally", "Poland", secret=1),
        lambda inn: commands.unlink.request(inn, "part-of", "Zenda"),
        commands.hide.request,
        commands.remove.request,
    ],
)
def test_the_line_in_the_chronicle_does_the_same(play, make):
    play.do('world add place "Blue Inn" part-of=Zenda pin=13,50 year=2300 aliases=Tavern')
    outcome = play.session.submit(make(entry(play, "Blue Inn")))
    after = play.session.campaign.tables["world"]
    play.do("undo")
    assert play.session.campaign.tables["world"] != after
    assert play.do(outcome.words) == outcome.message
    assert play.session.campaign.tables["world"] == after


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        (EntryChanges({}), "Say what to set"),
        (EntryChanges({"name": "a|b"}), "can't hold"),
        (EntryChanges({"kind": "dragon"}), "kind can't be"),
        (EntryChanges({"aliases": ("a;b",)}), "semicolon"),
        (EntryChanges({"year": Years(9, 5)}), "run backwards"),
        (EntryChanges({"year": as_typed("5 secret=yes")}), "A year is like"),
        (EntryChanges({"pin": Pin(200, 0)}), "from -180 to 180"),
        (EntryChanges({"pin": Pin(float("nan"), 0)}), "A pin is"),
        (EntryChanges({"text": "a\0b"}), "not text"),
        (EntryChanges({"amends": "poland"}), "no “amends”"),
        (EntryChanges({}, (LinkChange("open", "[owes]", "Poland"),)), "type is a word"),
        (EntryChanges({}, (LinkChange("open", "ally", " "),)), "can't be empty"),
    ],
)
def test_values_are_checked_as_words_are(play, changes, reason):
    assert reason in refusal_of(play, commands.set_keys.request(entry(play, "Zenda"), changes))


def test_an_entry_is_looked_up_afresh(play):
    play.do("world add place Inn")
    inn = entry(play, "Inn")
    play.do("world rename Inn Tavern")
    assert play.session.submit(commands.hide.request(inn)).message == "Tavern is GM only."
    play.session.secrets_hidden = True
    assert refusal_of(play, commands.show_entry.request(inn)) == "That is no public entry, and secrets are hidden."
    play.session.secrets_hidden = False
    play.do("world remove Tavern")
    assert refusal_of(play, commands.hide.request(inn)) == "Inn is no longer in the world."


def test_a_handout_of_hundreds_is_spelled_by_kinds(play):
    play.do(*(f'world add faction "Club {number}"' for number in range(200)))
    world = gazetteer_of(play.session.campaign)
    outcome = play.session.preview(write_handout.request("a b.md", [*world.of_kind("faction"), world.named("Zenda")]))
    assert outcome.words == 'handout "a b.md" all:faction "Zenda"'
