"""The player screen and the copy-down list"""

import re

from msgspec import json
from msgspec.structs import replace

from gm_companion.campaign.queries.pictures import is_public as is_public_picture
from gm_companion.campaign.records import Anyone, Timer
from gm_companion.campaign.subjects import Subject
from gm_companion.campaign.tables.pictures import Picture
from gm_companion.campaign.tables.screen import OnScreen
from gm_companion.features.canon.arguments import EntryName
from gm_companion.features.canon.public_world import Listing
from gm_companion.features.canon.secrecy import gives_away
from gm_companion.features.clock.timer_commands import TIMER
from gm_companion.features.pictures.arguments import PictureName
from gm_companion.features.public.copy_down import copy_down, copy_down_data, copy_down_text
from gm_companion.features.public.exhibit import on_screen_now
from gm_companion.features.public.handout import handout
from gm_companion.features.public.screen import is_public, public, public_text
from gm_companion.language.call import Call
from gm_companion.language.command import command
from gm_companion.language.kinds.names import EVERY_GAME, Several
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import counted, listed
from gm_companion.world.entry import Entry


@command("show public", about=Subject.PUBLIC)
def show_public(call: Call) -> str:
    """Everything that the player screen may show: whether play is halted, public timers, initiative, the current duel,
    dice, and whatever you have put up."""
    shown = public(call.present, call.history)
    return call.answer(public_text(shown), json.decode(json.encode(shown)))


@command("screen entry", EntryName(), example="screen entry Zenda")
def screen_entry(call: Call, entry: Entry) -> str:
    """Put an entry of the world on the player screen, as a handout would have it, in place of whatever was there."""
    if entry.secret:
        raise Refusal(f"{entry.name} is GM only, so it stays off the player screen.")
    call.put(OnScreen(entry=entry.id))
    call.remarks += handout(call.campaign, [entry.id], Listing()).remarks
    return f"{entry.name} is on the player screen."


@command("screen picture", PictureName(), example="screen picture Woods")
def screen_picture(call: Call, picture: Picture) -> str:
    """Put a picture or a map on the player screen, with its public pins, in place of whatever was there."""
    if not is_public_picture(picture):
        raise Refusal(f"{picture.name} is GM only, so it stays off the player screen.")
    call.put(OnScreen(picture=picture.id))
    return f"{picture.name} is on the player screen."


@command("screen clear")
def clear_screen(call: Call) -> str:
    """Take the entry or the picture off the player screen."""
    call.drop(on_screen_now(call.campaign))
    return "No entry or picture is on the player screen."


@command("hide", Several(games=EVERY_GAME))
def hide(call: Call, people: list[Anyone]) -> str:
    """Keep someone off the player screen, with their turns, their duels and any timer that names them."""
    _set_hidden(call, people, True)
    numbered = [re.fullmatch("(.+) [0-9]+", who.name) for who in people]
    batches = {found[1] for found in numbered if found}
    shown = [each.name for each in call.campaign.everyone if not each.hidden]
    if rest := [name for name in shown if name.rpartition(" ")[0] in batches]:
        call.remarks.append(f"The numbers of {listed(rest, most=3)} may still give that away: rename with set.")
    return f"Hidden from the player screen: {listed([who.name for who in people])}."


@command("reveal", Several(games=EVERY_GAME))
def reveal(call: Call, people: list[Anyone]) -> str:
    """Let someone appear on the player screen again."""
    _set_hidden(call, people, False)
    return f"No longer hidden: {listed([who.name for who in people])}."


def _set_hidden(call: Call, people: list[Anyone], hidden: bool) -> None:
    call.put(*(replace(who, hidden=hidden) for who in people))
    timers = call.campaign.timers.values()
    moved = [each.name for each in timers if is_public(call.before, each) != is_public(call.present, each)]
    if moved:
        verb = "go" if hidden else "come back"
        call.remarks.append(f"Timers that name them {verb} too: {listed(moved)}.")


@command("hide timer", TIMER)
def hide_timer(call: Call, timer: Timer) -> str:
    """Keep a timer off the player screen. It still rings for you."""
    call.put(replace(timer, hidden=True))
    return f"Timer {timer.name} is hidden from the player screen."


@command("reveal timer", TIMER)
def reveal_timer(call: Call, timer: Timer) -> str:
    """Put a timer back on the player screen."""
    if gives_away(call.campaign, timer.name):
        raise Refusal(f"Timer {timer.name} names someone or something hidden, so it stays off the player screen.")
    call.put(replace(timer, hidden=False))
    return f"Timer {timer.name} is on the player screen."


@command("show deadlines", also="copy-down", about=Subject.DEADLINES)
def show_deadlines(call: Call) -> str:
    """The copy-down list, for going on with paper: every open deadline as wristwatch time, most urgent first."""
    sheet = copy_down(call.present)
    call.brief = f"{counted(len(sheet.lines), 'deadline')} to copy down."  # The time to set a watch by would go stale.
    return call.answer(copy_down_text(sheet), copy_down_data(call.present, sheet))
