import pytest
from pypdf import PdfReader

from gm_companion.campaign.queries.catalogue import shipped
from gm_companion.games.lace.crib import severities
from gm_companion.rules.house import HOUSE_RULES
from gm_companion.rules.lace.sheet import Sheet
from gm_companion.rules.lace.wounds import Blow, severity

pytestmark = pytest.mark.usefixtures("qapp")
LONG = "<i>Don</i> & " + "Quixano" * 14


def pages(play, line):
    play.do(line)
    return [" ".join(page.extract_text().split()) for page in PdfReader("out.pdf").pages]


def test_abilities_are_brief_on_the_front_and_full_on_the_back(play):
    play.do("add Odile player=Sam notes=Traitor weapon=sabre", 'skill Odile "Cutting Swords" 3')
    play.do("learn Odile Dodge 10m reaction", "tie Odile Queen 2", "give Odile 2 marks")
    front, back = pages(play, "print sheets out.pdf")
    description = shipped().ability("Dodge").description
    assert all(words in front for words in ("Played by Sam", "Dodge 10 minutes rxn", "Triple", "Queen", "2 Marks"))
    assert description in back and description not in front
    assert "Traitor" not in front + back


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_long_lists_go_on_and_every_sheet_starts_on_an_odd_page(play, paper):
    play.do(
        f'add "{LONG}"', "add Porthos blades skill=superb", "add Rick stunts", "trait Rick Whip 5", "add Guard hp=2"
    )
    play.do(*(f"learn 1 Trick{n}x 3m\ntie 1 Love{n}x 1" for n in range(32)))
    found = pages(play, f"print sheets out.pdf paper={paper}")
    starts = [number for number, page in enumerate(found, 1) if "Page 1 of" in page]
    assert len(starts) == 4 and starts[1] > 3 and all(number % 2 for number in starts) and len(found) % 2 == 0
    assert LONG.replace(" ", "") in found[0].replace(" ", "")
    assert all(f"Love{n}x" in "".join(found) and "".join(found).count(f"Trick{n}x") >= 2 for n in range(32))
    assert "Superb" in found[starts[1] - 1] and "Whip" in found[starts[2] - 1]
    assert "Statistics" in found[0] and "Statistics" not in found[starts[3] - 1]


def test_sheets_are_for_everyone_or_for_those_chosen(play):
    assert "Nobody" in play.refused("print sheets out.pdf").message
    play.do("add Odile", "add Guard x2 hp=2")
    counts = [len(pages(play, f"print sheets out.pdf {whom}")) for whom in ("", "for players", "for Guard*", "for 1,3")]
    assert counts == [6, 2, 4, 4]
    assert play.offers("print sheets out.doc") == ['print sheets "out.pdf"']


def test_cards_come_eight_to_a_page_with_notes_only_if_asked_and_never_a_players(play):
    play.do("add Odile notes=Traitor")
    assert play.offers("print cards out.pdf") == ["print cards out.pdf for all"]
    play.do("add Guard x9 hp=2 notes=Flees")
    first, second = pages(play, "print cards out.pdf")
    assert "Guard 8" in first and "Guard 9" in second and "Odile" not in first and "Flees" not in first
    both = "".join(pages(play, "print cards out.pdf notes for all"))
    assert "Flees" in both and "Odile" in both and "Traitor" not in both


def test_a_card_that_is_too_full_goes_on_to_another(play):
    play.do("add Mage hp=3", *(f"learn Mage Conjuration{n}x 3m" for n in range(40)))
    (page,) = pages(play, "print cards out.pdf")
    assert "Mage: card 2 of" in page and all(f"Conjuration{n}x" in page for n in range(40))


@pytest.mark.parametrize(
    ("game", "words"),
    [
        ("lace", ["window of 30 minutes", "must start inside", "when the last window shuts", "up to 3 grades"]),
        ("blades", ["a tie keeps it", "The penalties add up", "shorter weapon"]),
        ("stunts", ["d10-d10", "up to 12"]),
    ],
)
def test_the_crib_is_one_page_under_the_house_rules(play, game, words):
    play.do(f"title {LONG}", *(f"rule {rule.name} {list(rule.choices)[-1]}" for rule in HOUSE_RULES))
    (page,) = pages(play, f"print crib out.pdf game={game} paper=letter")
    assert [each for each in words if each not in page] == []


def test_the_calls_printed_for_each_severity_agree_with_the_rules():
    for hp in range(1, 11):
        for level in range(1, 6):
            first = {}
            for grade in range(1, hp + 1):
                first.setdefault(severity(grade, Sheet(hp=hp, wound_level=level)).title(), str(Blow(grade)))
            assert {name: calls.split()[0] for name, calls in severities(hp, level)} == first
