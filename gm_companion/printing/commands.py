"""Printing"""

from gm_companion.campaign.records import Anyone
from gm_companion.features.public.copy_down import CopyDown, copy_down
from gm_companion.features.rosters.commands import GAME, Chosen, File, is_npc
from gm_companion.games.registry import most_played
from gm_companion.language.arguments import Choice, Clause, Flag, Option, Text
from gm_companion.language.call import Call
from gm_companion.language.command import command
from gm_companion.language.effects import Answer, Gathered, Job
from gm_companion.printing import printouts
from gm_companion.printing.copy_down import copy_down_pdf
from gm_companion.printing.paper import PAPERS, Paper
from gm_companion.printing.subjects import subject_of
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import counted

PAPER = Option("paper", Choice(*PAPERS))


def _paper(word: str | None) -> Paper:
    return "letter" if word == "letter" else "a4"


def _print(call: Call, kind: str, people: list[Anyone], file: str, paper: str | None, notes: bool = False) -> str:

    present, campaign = call.present, call.campaign
    subjects = Gathered(lambda: (subject_of(present, who, notes and is_npc(who)) for who in people))
    work = printouts.sheets if kind == "sheet" else printouts.cards
    call.effect = Job(work, (subjects, campaign.title.name, campaign.rules, file, _paper(paper)), file)
    return f"Printing {counted(len(people), kind)} to {file}…"


@command(
    "print sheets",
    File(".pdf"),
    Clause("for", Chosen()),
    PAPER,
    also="print sheet",
    example="print sheets sheets.pdf for Odile,Guy paper=letter",
)
def print_sheets(call: Call, file: str, chosen: list[Anyone] | None = None, paper: str | None = None) -> str:
    """Character sheets as a PDF for printing on both sides, without your notes. WHO may be players, npcs or present;
    without it, everyone."""
    if not (people := chosen or call.campaign.everyone):
        raise Refusal("Nobody has been added yet, so there are no sheets to print.")
    return _print(call, "sheet", people, file, paper)


@command(
    "print cards",
    File(".pdf"),
    Clause("for", Chosen()),
    Flag("notes"),
    PAPER,
    also="print card",
    example="print cards crew.pdf for Ruffian*",
)
def print_cards(
    call: Call, file: str, chosen: list[Anyone] | None = None, notes: int = 0, paper: str | None = None
) -> str:
    """Cards to cut out, eight to a page: for the NPCs, or for those named. `notes` puts your notes on NPCs' cards."""
    if not (people := chosen or list(filter(is_npc, call.campaign.everyone))):
        raise Refusal("There are no NPCs. Add one, or say whose cards you want.", call.offer("Everyone's", "for all"))
    return _print(call, "card", people, file, paper, bool(notes))


@command("print crib", File(".pdf"), GAME, PAPER, example="print crib crib.pdf")
def print_crib(call: Call, file: str, game: str | None = None, paper: str | None = None) -> str:
    """The referee's rules on one page, under this campaign's house rules. The game is the one that most of the cast
    play, unless you say."""

    campaign = call.campaign
    game = game or most_played(campaign).word
    call.effect = Job(printouts.crib, (game, campaign.title.name, campaign.rules, file, _paper(paper)), file)
    return f"Printing the referee's crib to {file}…"


@command(
    "print deadlines", Option("paper", Choice("a4", "letter")), Text("FILE"), example="print deadlines deadlines.pdf"
)
def print_deadlines(call: Call, paper: str | None, path: str) -> str:
    """The copy-down list as a PDF, on one page if it can be."""

    call.effect = Job(_printed, (call.campaign.title.name, copy_down(call.present), path, paper == "letter"), path)
    return f"The copy-down list goes to {path}."


def _printed(title: str, sheet: "CopyDown", path: str, letter: bool) -> Answer:

    pages, pdf = copy_down_pdf(title, sheet, "letter" if letter else "a4")
    data = {"deadlines": len(sheet.lines), "pages": pages}
    return Answer(f"Saved {counted(len(sheet.lines), 'deadline')} on {counted(pages, 'page')} as {path}.", data, pdf)
