"""Nothing that is GM only reaches a handout, and nothing that the GM writes is run or fetched."""

import re

import pytest
from markdown_it import MarkdownIt
from pypdf import PdfReader

from gm_companion.features.canon.values import as_line
from gm_companion.printing.subjects import subject_of
from gm_companion.world.markdown import rich_text
from gm_companion.world.rich_text import prose
from gm_companion.world.secrets import public_text

PLANTED = r"""
add "Xyzzy Hidden" hidden=yes homeland=Zenda faction=Hanse
tie "Xyzzy Hidden" Zenda 3
add Odile homeland=Zenda notes="xyzzy, of [[Strelsau]]" player="Xyzzy Player"
add Guy notes="Spies on [[Zenda]]"
world add faction "Xyzzy Society" secret=yes aliases=Xyzzyites based-in=Zenda text="xyzzy in [[Zenda]]" ally=Hanse
world add event "Xyzzy Plot" secret=yes year=2370 happened-in=Zenda text="xyzzy at [[Zenda]]"
world add event "The Fair" year=2360 text="Held by [[Xyzzy Society]]. GM: xyzzy" involves="Xyzzy Hidden"
world add place "Old Mill" part-of=Zenda ruled-by="Xyzzy Society" see-also="Xyzzy Unwritten"
world write Old Mill Grinds for [[Xyzzyites]], [[Xyzzy Society|xyzzy friends]].
world write Old Mill Also [[Xyzzy Hidden]], [[Xyzzy Typo]] and [[Odile]].
world write Old Mill GM: xyzzy [[Paris]]\nxyzzy again\n\nOpen again.\n- open\n- **GM:** xyzzy
world write Old Mill "## Secret: xyzzy\n\nxyzzy\n\n## Wheel\nTurns."
world write Zenda gm: xyzzy
world set Plato name="Xyzzy Plato" secret=yes aliases=Xyzzycles
world set "The Black Death" name="Xyzzy Death" text=xyzzy secret=yes
world add person "Xyzzy Former"
world write Zenda Home of [[Xyzzy Former]].
world rename "Xyzzy Former" Anna
world link Anna member-of Inquisition secret
world link Poland borders Hungary secret
"""


def handed_out(play, tmp_path, name, entries):
    play.do(f'handout "{tmp_path / name}" {entries}')
    if name.endswith(".md"):
        return (tmp_path / name).read_text("utf-8")
    pdf = PdfReader(tmp_path / name)
    assert not any("/Annots" in page and len(page["/Annots"]) for page in pdf.pages)
    return " ".join(" ".join(page.extract_text() for page in pdf.pages).split()) + str(pdf.metadata)


@pytest.mark.parametrize(("name", "entries"), [("h.md", "all all:rule"), ("h.pdf", "ours, timeline, Hanse, Paris")])
def test_a_marker_planted_in_every_secret_is_nowhere(play, tmp_path, qapp, name, entries):
    play.do(PLANTED)
    text = handed_out(play, tmp_path, name, entries)
    assert re.findall(".{0,30}xyzzy.{0,30}", text, re.IGNORECASE) == []
    assert "GM only" not in text
    assert "Plato," not in text
    for public in ("Grinds for …, ….", "Also …, … and Odile.", "Open again.", "Turns.", "The Fair", "Home of Anna."):
        assert public in text


def test_a_secret_leaves_no_trace_between_public_entries(play, tmp_path):
    play.do(PLANTED)
    for entry, gone in (("Paris", "Old Mill"), ("Inquisition", "Anna"), ("Anna", "Inquisition"), ("Zenda", "Guy")):
        assert gone in play.do(f"show entry {entry}")
        assert gone not in handed_out(play, tmp_path, "h.md", entry)
    assert "Homeland of:** Odile\n" in handed_out(play, tmp_path, "h.md", "Zenda")
    for entry, other in (("Hungary", "Poland"), ("Poland", "Hungary")):
        assert not re.search(f"Borders.*{other}", handed_out(play, tmp_path, "h.md", entry))


def test_the_gm_is_told_what_was_withheld_and_what_their_own_words_betray(play, tmp_path):
    play.do("world add faction The Black Hand secret=yes", "world write Zenda The black hand pays [[Nobody]].")
    answer = play.ask(f'handout "{tmp_path / "h.md"}" Zenda Black Hand')
    assert (answer["left_out"], answer["withheld"]) == (["The Black Hand"], ["Nobody"])
    assert answer["named_in_plain_words"] == ["The Black Hand"]
    assert "is GM only" in play.refused("handout h.md Black Hand").message


@pytest.mark.parametrize(
    ("text", "public"),
    [
        ("a\n\nGM: b\nc\n \nd", "a\n\nd"),
        ("a (GM: b) c", "a"),
        ("> GM only: b", ""),
        ("1. Secret: b", ""),
        ("GM:\n\nb\n\nc\n# d", "# d"),
        ("The GM may say. OGM: x, a secret: y", "The GM may say. OGM: x, a secret: y"),
        ("## GM: b\n\nc\n\n### d\n\ne\n\n## f", "## f"),
        ("1. GM: b\n\n   c\n\n   - d\n\ne", "e"),
        ("```\nGM: b\n\nc\n```\n\nd", "```\n\n```\n\nd"),
        ("GM note: b\n\na GM's notes: c\n\nd GM\xa0: e\n\nGM\uff1af", "a\n\nd"),
        ("a [[x|GM: y]] z", "a"),
        ("a gm: b\n\n秘密GM：c", "a\n\n秘密"),
        ("GM: b:\n\n- c\n\n- d\n\ne", "e"),
        ("GM: b:\n\nc\n\nd\n\n## e", "## e"),
        ("# a\n\nGM: b:\n\n## c\n\nd\n\n# e", "# a\n\n# e"),
        ("GM: b\n---\n\nc\n\n## d", "## d"),
        ("a %%b%% c <!-- d -->.", "a c."),
        ("- a\n%%b%%\n- c", "- a\n- c"),
        ("%%GM: b%% a", "a"),
        ("a ||b [[c|d]]|| e", "a e"),
        ("|a|b|c|d|\n|-|-|-|-|\n|e||f||\n|g|| h ||", "|a|b|c|d|\n|-|-|-|-|\n|e||f||\n|g|| h ||"),
        ("a\n\n<details><summary>b</summary>\n\nc\n</details>\n\nd", "a\n\nd"),
        ("a <details> b\n\nc", "a"),
        ("a %%b%% c %%d", "a"),
        ("a <!-- b --> c --> d <!-- e\n\n# f", "a d"),
        ("> [!tip] a\n> b\n\n> [!plot] c\n> d\n\ne", "> [!tip] a\n> b\n\ne"),
        ("|a|b|c|\n|-|-|-|\n|d|e GM: f|g|\n|GM: h|i|j|\n|k|l|m|", "|a|b|c|\n|-|-|-|\n|d|e\n|k|l|m|"),
        ("GM: a\n\n|b|c|\n|-|-|\n|d|GM: e|", "|b|c|\n|-|-|\n|d|"),
        ("|a|GM notes|\n|-|-|\n|[[b|c]]|d|", "|a|\n|-|\n|[[b|c]]|"),
        ("a[^1] GM: b[^2]\n\n[^1]: c\n[^2]: d", "a[^1]\n\n[^1]: c"),
        ("## The Secret Garden\n\n- Secrets\n- Sam (GM)", "## The Secret Garden\n\n- Secrets\n- Sam (GM)"),
    ],
)
def test_where_a_secret_ends(text, public):
    assert public_text(text) == public


@pytest.mark.parametrize(
    "secret",
    [
        *("GM only x", "GM eyes only. x", "GM note x", "Refs only, x", "SECRET - x", "SECRET x", "**Secret** x"),
        *("GMs: x", "Hidden: x", "Ref: x", "Referee – x", "Private: x", "Not for players: x", "Game master: x"),
        *("[GM: x]", "{GM: x}", "[secret: x]", "(ref: x)", "[Hidden] x", "(GM - x)"),
        *("Note to GM: x", "For the GM: x", "A note for the GMs: x", "**For the GM only** x", "Note to refs: x"),
    ],
)
def test_a_marked_paragraph_goes_whole_and_leaves_no_stub(secret):
    assert public_text(f"a\n\n{secret}\n\nb") == "a\n\nb"


@pytest.mark.parametrize("secret", ["[GM: x]", "Note to GM: x", "For the GM: x", "Hidden: x", "GMs: x", "(ref: x)"])
def test_so_does_the_rest_of_one(secret):
    assert public_text(f"A mill. {secret}") == "A mill."


@pytest.mark.parametrize(
    "text",
    ["Hidden in the hills.", "Private rooms", "Refuge: none", "SECRET GARDEN", "Ask the ref: he knows", "Crew of ten"],
)
def test_everyday_uses_of_those_words_are_public(text):
    assert public_text(text) == text


def test_the_gm_sees_how_far_each_secret_runs(play):
    text = "a %%b%% c\n\n|d|e|\n|-|-|\n|f|GM: g|\n|h|i|\n\nGM: j:\n\n- k\n\nl"
    markup = prose(text, lambda _, words: words)
    assert re.findall(r"<span class='aside'><b>GM only:</b> (\w)</span>", markup) == ["b", "g"]
    assert markup.count("<td class='cell'>") == 4
    assert re.search(r"(?s)class='secret'.*<li>k</li>.*</table><p>l</p>", markup)
    play.do(f"world add place Inn text={as_line(text)}")
    assert "{GM only: j:\n\n- k}\n\nl" in play.do("show entry Inn")


def test_a_faction_s_members_are_left_out_unless_asked_for(play, tmp_path):
    play.do("add Odile faction=Inquisition", 'add Guy faction="%%Inquisition%%"')
    assert "Odile" not in handed_out(play, tmp_path, "h.md", "Inquisition ties=yes")
    assert "Faction of:** Odile\n" in handed_out(play, tmp_path, "h.md", "Inquisition members=yes")


def test_a_secret_s_name_is_blanked_unless_it_may_mean_something_public(play, tmp_path):
    play.do("add Assassin hidden=yes", "add Rupert hidden=yes", "add 暗殺者 hidden=yes")
    play.do('world add place Inn text="An assassin, ASSASSIN, Rupert, 暗殺者が来る"')
    assert "An assassin, …, Rupert, …が来る" in handed_out(play, tmp_path, "h.md", "Inn")
    assert "CHECK IT: it has words that are also a secret's name: Assassin and Rupert." in play.do("handout h.md Inn")


def test_a_name_that_is_all_secret_makes_its_entry_secret(play):
    play.do('world add place "GM: the lair"', 'world add person "Anna (GM: a spy)"', "world write Zenda [[Anna]]")
    assert play.show('entry "GM: the lair"')["secret"]
    assert "Rename" in play.refused('world reveal "GM: the lair"').message
    assert (play.show("entry Anna")["secret"], play.show("entry Zenda")["missing"]) == (False, [])


def test_a_sheet_keeps_a_public_homeland_that_someone_hidden_is_named_after(play):
    play.do('add "Zenda Spy" hidden=yes', "add Odile homeland=Zenda faction=Inquisition", "world hide Inquisition")
    subject = subject_of(play.session.present(), play.session.campaign.people["odile"])
    assert (subject.view.homeland, subject.view.faction, subject.withheld) == ("Zenda", "", ("Inquisition",))


HOSTILE = '<img src="a.png"> <b>b</b> ![c](c.png) [d](file:d) <x:y> \\\\<i>\n\n```<u>\n<s>\n```\n\n[e]: e.png\n\n![e]'


def test_markdown_is_shown_but_html_pictures_and_addresses_are_only_words():
    markup = rich_text(f"**f** [[id|*g*]] &#xFDD0;7&#xFDD1;\n\n{HOSTILE}", lambda id_, words: f"{id_}/{words}")
    assert set(re.findall(r"<(\w+)", markup)) == {"p", "strong", "pre"}
    for words in ("id/*g*", "[picture: c]", "&lt;b&gt;", "[e]: e.png"):
        assert words in markup


def test_a_markdown_handout_gives_its_reader_no_html_and_no_picture(play, tmp_path):
    play.do(f'world add place "<b>Inn</b>" aliases=<i> text={as_line(HOSTILE)}')
    markup = MarkdownIt("commonmark").render(handed_out(play, tmp_path, "h.md", "ours"))
    assert not {"img", "b", "i", "u", "s"} & set(re.findall(r"<(\w+)", markup))
