"""The player screen and paper"""

import re
from typing import TYPE_CHECKING

from msgspec import json
from msgspec.structs import replace

from gm_companion.campaign.records import Anyone, Timer
from gm_companion.commands.arguments import Choice, Option, Text
from gm_companion.commands.call import Call
from gm_companion.commands.effects import Answer, Job
from gm_companion.commands.grammar import command
from gm_companion.commands.names import EVERY_GAME, Several
from gm_companion.commands.topics.timers import TIMER
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import counted, listed

if TYPE_CHECKING:
    from gm_companion.views.copy_down import CopyDown


@command("show public")
def show_public(call: Call) -> str:
    """All that the player screen may draw: halted or running, public timers, initiative and the current duel."""
    from gm_companion.views.public import public, public_text

    shown = public(call.present, call.history)
    return call.answer(public_text(shown), json.decode(json.encode(shown)))


@command("hide", Several(games=EVERY_GAME))
def hide(call: Call, people: list[Anyone]) -> str:
    """Keep someone off the player screen, with their turns, their duels and any timer that names them."""
    _set_hidden(call, people, True)
    stems = {found[1] for who in people if (found := re.fullmatch("(.+) [0-9]+", who.name))}
    shown = (each.name for each in call.campaign.everyone if stems and not each.hidden)
    if rest := [name for name in shown if name.rpartition(" ")[0] in stems]:
        call.remarks.append(f"The numbers of {listed(rest, most=3)} may still give that away: rename with set.")
    return f"Hidden from the player screen: {listed([who.name for who in people])}."


@command("reveal", Several(games=EVERY_GAME))
def reveal(call: Call, people: list[Anyone]) -> str:
    """Let someone appear on the player screen again."""
    _set_hidden(call, people, False)
    return f"No longer hidden: {listed([who.name for who in people])}."


def _set_hidden(call: Call, people: list[Anyone], hidden: bool) -> None:
    from gm_companion.views.public import is_public

    call.put(*(replace(who, hidden=hidden) for who in people))
    timers = call.campaign.timers.values()
    if names := [each.name for each in timers if is_public(call.before, each) != is_public(call.present, each)]:
        call.remarks.append(f"Timers that name them {'go' if hidden else 'come back'} too: {listed(names)}.")


@command("hide timer", TIMER)
def hide_timer(call: Call, timer: Timer) -> str:
    """Keep a timer off the player screen. It still rings for you."""
    call.put(replace(timer, hidden=True))
    return f"Timer {timer.name} is hidden from the player screen."


@command("reveal timer", TIMER)
def reveal_timer(call: Call, timer: Timer) -> str:
    """Put a timer back on the player screen."""
    from gm_companion.views.secrecy import gives_away

    if gives_away(call.campaign, timer.name):
        raise Refusal(f"Timer {timer.name} names someone or something hidden, so it stays off the player screen.")
    call.put(replace(timer, hidden=False))
    return f"Timer {timer.name} is on the player screen."


@command("show deadlines", also="copy-down")
def show_deadlines(call: Call) -> str:
    """The copy-down list, for going on with paper: every open deadline as wristwatch time, most urgent first."""
    from gm_companion.views.copy_down import copy_down, copy_down_data, copy_down_text

    sheet = copy_down(call.present)
    return call.answer(copy_down_text(sheet), copy_down_data(call.present, sheet))


@command(
    "print deadlines", Option("paper", Choice("a4", "letter")), Text("FILE"), example="print deadlines deadlines.pdf"
)
def print_deadlines(call: Call, paper: str | None, path: str) -> str:
    """The copy-down list as a PDF, on one page if it can be."""
    from gm_companion.views.copy_down import copy_down

    call.effect = Job(_printed, (call.campaign.title.name, copy_down(call.present), path, paper == "letter"), path)
    return f"The copy-down list goes to {path}."


def _printed(title: str, sheet: "CopyDown", path: str, letter: bool) -> Answer:
    from gm_companion.printing.copy_down import copy_down_pdf

    pdf, pages = copy_down_pdf(title, sheet, "letter" if letter else "a4")
    data = {"deadlines": len(sheet.lines), "pages": pages}
    return Answer(f"Saved {counted(len(sheet.lines), 'deadline')} on {counted(pages, 'page')} as {path}.", data, pdf)
