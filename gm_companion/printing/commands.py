"""Printing"""

from collections.abc import Callable

from gm_companion.campaign.records import Anyone
from gm_companion.features.public.copy_down import copy_down
from gm_companion.features.rosters.arguments import GAME, Chosen, File, group, is_npc
from gm_companion.features.safety.notes import all_or_refuse, rows_of
from gm_companion.games.registry import most_played
from gm_companion.language.call import Call
from gm_companion.language.command import command
from gm_companion.language.effects import Answer, Gathered, Job
from gm_companion.language.kinds.arguments import Choice, Clause, Flag, Option, Text
from gm_companion.printing import printouts
from gm_companion.printing.paper import PAPERS, USUAL_PAPER, Paper
from gm_companion.printing.safety import safety_list
from gm_companion.printing.subjects import subject_of
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import counted

PAPER = Option("paper", Choice(*PAPERS))


def _print(
    call: Call, work: Callable[..., Answer], people: list[Anyone], file: str, paper: Paper | None, notes: bool = False
) -> None:
    present = call.present
    subjects = Gathered(lambda: (subject_of(present, who, notes and is_npc(who)) for who in people))
    call.effect = Job(work, (subjects, call.campaign.title.name, call.campaign.rules, file, paper or USUAL_PAPER), file)


@command(
    "print sheets",
    File(".pdf"),
    Clause("for", Chosen()),
    PAPER,
    also="print sheet",
    example="print sheets sheets.pdf for Odile,Guy paper=letter",
)
def print_sheets(call: Call, file: str, chosen: list[Anyone] | None = None, paper: Paper | None = None) -> str:
    """Make a PDF of character sheets, for printing on both sides, without your notes. It is for everyone unless you
    give WHO, which may be all, players, npcs or present."""
    people = chosen or call.campaign.everyone
    if not people:
        raise Refusal("Nobody has been added yet, so there are no sheets to print.")
    _print(call, printouts.sheets, people, file, paper)
    return f"Printing {counted(len(people), 'sheet')} to {file}…"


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
    call: Call, file: str, chosen: list[Anyone] | None = None, notes: int = 0, paper: Paper | None = None
) -> str:
    """Cards to cut out, eight to a page: for the NPCs, or for those named. `notes` puts your notes on NPCs' cards."""
    people = chosen or group(call.present, "npcs")
    if not people:
        raise Refusal("There are no NPCs. Add one, or say whose cards you want.", call.offer("Everyone's", "for all"))
    _print(call, printouts.cards, people, file, paper, bool(notes))
    return f"Printing {counted(len(people), 'card')} to {file}…"


@command("print crib", File(".pdf"), GAME, PAPER, example="print crib crib.pdf")
def print_crib(call: Call, file: str, game: str | None = None, paper: Paper | None = None) -> str:
    """The referee's rules on one page, under this campaign's house rules. The game is the one that most of the cast
    play, unless you say."""
    campaign = call.campaign
    game = game or most_played(campaign).word
    call.effect = Job(printouts.crib, (game, campaign.title.name, campaign.rules, file, paper or USUAL_PAPER), file)
    return f"Printing the referee's crib to {file}…"


@command("print deadlines", PAPER, Text("FILE"), example="print deadlines deadlines.pdf")
def print_deadlines(call: Call, paper: Paper | None, path: str) -> str:
    """The copy-down list as a PDF, on one page if it can be."""
    call.effect = Job(
        printouts.deadlines, (call.campaign.title.name, copy_down(call.present), path, paper or USUAL_PAPER), path
    )
    return f"The copy-down list goes to {path}."


@command("print safety", File(".pdf"), PAPER, example="print safety notes.pdf")
def print_safety(call: Call, file: str, paper: Paper | None = None) -> str:
    """The players' safety notes, for the first aider. No other print holds them."""
    rows = rows_of(call.campaign, all_or_refuse(call.before.safety))
    call.effect = Job(safety_list, (call.campaign.title.name, rows, file, paper or USUAL_PAPER), file, is_personal=True)
    return f"Printing the safety notes to {file}…"
