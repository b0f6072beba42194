"""Printing the running order"""

from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from gm_companion.campaign.present import Present
from gm_companion.features.cues.links import references
from gm_companion.features.cues.running_order import Slot, running_order, timing_words
from gm_companion.features.rosters.arguments import File
from gm_companion.games.markup import Markup, bold, heading, joined, masthead, quiet, table, text
from gm_companion.language.call import Call
from gm_companion.language.command import command
from gm_companion.language.effects import Answer, Job
from gm_companion.language.kinds.arguments import Flag
from gm_companion.printing.commands import PAPER
from gm_companion.printing.paper import PAPERS, USUAL_PAPER, Paper
from gm_companion.printing.pdf import open_pdf
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import counted
from gm_companion.world.secrets import public_name, public_text

_COLUMNS = {" ": 4, "Time": 10, "Cue": 46, "Place": 18, "Crew": 22}


class Line(NamedTuple):
    """One cue, with only what this copy may show."""

    day: str
    time: str
    name: str
    place: str
    crew: str
    beneath: list[str]
    fired: bool


@command("print cues", File(".pdf"), Flag("notes"), Flag("secrets"), PAPER, example="print cues plot.pdf notes")
def print_cues(call: Call, file: str, notes: int = 0, secrets: int = 0, paper: Paper | None = None) -> str:
    """The running order for the crew: times, cues, places and who is needed. `notes` adds your notes and links, less
    what is marked `GM:` or secret in the world. `secrets` is your own copy, with everything."""
    present = call.present
    slots = [slot for slot in running_order(present) if slot.state(present) != "skipped"]
    if not slots:
        raise Refusal("There are no cues to print. Add some on the Plot tab.")
    lines = [_line(present, slot, bool(notes or secrets), bool(secrets)) for slot in slots]
    whose = "The GM's own copy, with secrets" if secrets else "For the crew only: keep it from the players"
    now = present.moment.local(call.now)
    caption = f"{whose}. As it stood on {now.day} {now:%B} at {now:%H:%M}."
    title = public_name(call.campaign.title.name)
    call.effect = Job(printed, (title, caption, lines, file, paper or USUAL_PAPER), file)
    return f"Printing {counted(len(lines), 'cue')} to {file}…"


def _line(present: Present, slot: Slot, notes: bool, secrets: bool) -> Line:
    """Secrets are dropped here, so that no page can show one by mistake."""
    cue = slot.cue

    def shown(name: str) -> str:
        return name if secrets else public_name(name)

    beneath = []
    if cue.follows and not slot.firing:
        beneath.append(shown(timing_words(present, cue)))
    if notes:
        beneath.append(cue.notes if secrets else public_text(cue.notes))
        links = [shown(each.name) for each in references(present.campaign, cue.links) if secrets or each.public]
        if links:
            beneath.append(f"See: {'; '.join(links)}")
    if secrets and cue.command:
        beneath.append(f"Command: {cue.command}")
    name = shown(cue.name) or "(ask the referee)"
    return Line(slot.day, slot.time(present), name, shown(cue.place), shown(cue.crew), beneath, bool(slot.firing))


def printed(title: str, caption: str, lines: list[Line], file: str, paper: Paper) -> Answer:
    parts = [masthead("Running order", [title, quiet(caption)], "", 20)]
    for day, of_the_day in groupby(lines, attrgetter("day")):
        parts += [heading(day or "When the referee says"), table(_COLUMNS, map(_cells, of_the_day), pad=3)]
    with open_pdf(f"{title}: running order", paper) as writer:
        writer.flow(text(*parts), f"{title} · Running order · Not for players")
    message = f"Printed {counted(len(lines), 'cue')} to {file}: {counted(writer.pages, 'page')} of {PAPERS[paper]}."
    return Answer(message, {"file": file, "pages": writer.pages, "paper": paper}, writer.pdf)


def _cells(line: Line) -> list[Markup | str]:
    box = "●" if line.fired else "○"
    cue = joined([bold(line.name), *map(quiet, line.beneath)], "\n")
    return [box, bold(line.time.replace("~", "c. ")), cue, line.place, line.crew]
