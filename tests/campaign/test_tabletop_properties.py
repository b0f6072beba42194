from itertools import product
from random import Random

from hypothesis import given, note, settings
from hypothesis import strategies as st

from gm_companion.campaign.queries.tabletop_duels import table_by_id
from gm_companion.features.duels.blades_choices import choices
from gm_companion.features.duels.overview import current_duel
from gm_companion.rules.blades.duel import Fight
from gm_companion.rules.refusal import Refusal
from gm_companion.session.session import Session
from tests.play import Play

CAST = """
add Hero blades skill=great acrobatics=great luck=great fudge-points=3 offhand=dagger offhand-skill=great
add Guard x3 blades fudge-points=2
add Wit x2 stunts gear=1
trait 5,6 Nimble 5
trait 5,6 Cloak 4 item
trait 6 Silver 1
duel 5 vs 6 on Fighter
duel 1 vs 2,3
"""
LINES = [
    *["roll", "roll 4 -3", "roll -3 4", "strike {who}", "duel {who}"] * 4,
    *["strike", "strike {who},{other}", "subdue {who}", "effect disarm {who}", "press 2", "retreat 3"],
    *["escape {who} weapon", "escape {who} shield", "escape {who} prone", "escape {who} point", "shrug {who}"],
    *["rise {who}", "stance {who} all-out", "stance {who} defensive", "quarters close", "tire {who}"],
    *["acrobatics {who} attack", "acrobatics {who} evade", "luck {who}", "grab {who}", "grab {who} stool"],
    *["withdraw {who}", "enter {who} with {other}", "duel {who} vs {other}", "end", "remove {anyone}"],
    *["shoot {who} at {other} short moving", "ambush {who} at {other} fair", "wound {who} hurt"],
    *["mend {anyone}", "mend {anyone} wound=1", "set {who} weapon=unarmed", "set {who} armour=cuirass trained=yes"],
    *["rule reach on", "rule tie keeps", "rule boxes 1,1,1,1,1", "rule wound-penalty all"],
    *["rule scale classic", "rule scale compressed", "duel 5 vs 6 on Charm social", "terrain Mud good"],
    *["stunt {wit} Nimble ducks", "stunt {wit} Cloak swirls", "stunt {wit} Mud slides", "exploit {wit} Silver jabs"],
    *["untrait {wit} Nimble", "show duel", "show {anyone}"],
]


def any_line(dice):
    who, other = dice.choices("1234", k=2)
    return dice.choice(LINES).format(who=who, other=other, wit=dice.choice("56"), anyone=dice.choice("123456"))


def records(tables):
    """All but the current duel, which undo doesn't put back."""
    return {name: table for name, table in tables.items() if name != "duel"}


def offered(campaign):
    fight = table_by_id(campaign, campaign.focus.tabletop)
    if not isinstance(fight, Fight):
        return []

    sides = [[who for who in side if not campaign.people[who].removed] for side in fight.duel.fighters]
    picks = [(side, *pair) for side in (0, 1) for pair in product(sides[side], sides[1 - side])]
    return [choice.request for pick in picks for choice in choices(fight, campaign.people, *pick)]


@settings(max_examples=40, derandomize=True, database=None, deadline=None)
@given(seed=st.integers(0, 10**6))
def test_any_tabletop_play_is_answered_undoable_saved_and_offers_only_legal_moves(tmp_path_factory, seed):
    dice = Random(seed)
    with Play(tmp_path_factory.mktemp("table")) as play:
        session = play.session
        session.dice = Random(seed)
        play.do(CAST)
        for _ in range(60):
            before, line = session.campaign.tables, any_line(dice)
            try:
                outcome = session.run(line)
            except Refusal as refusal:
                assert refusal.message
                assert session.campaign.tables == before
                continue
            note(line)
            assert outcome.message
            if outcome.kind != "entry":
                continue
            after = session.campaign.tables
            play.do("undo")
            assert records(session.campaign.tables) == records(before)
            assert current_duel(session.present())
            play.do("redo")
            assert records(session.campaign.tables) == records(after)
            assert current_duel(session.present())
            for choice in offered(session.campaign):
                assert session.preview(choice).kind == "entry"
        campaign, cast = session.campaign, play.show("cast")
    copy = tmp_path_factory.mktemp("alone") / play.path.name
    copy.write_bytes(play.path.read_bytes())
    with Session(copy, play.clock) as alone:
        assert alone.campaign.tables == campaign.tables
        assert alone.run("show cast").data == cast
        assert alone.notices() == []
