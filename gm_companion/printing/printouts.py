"""The work of the print commands."""

from collections.abc import Iterable
from functools import partial

from gm_companion.features.public.copy_down import CopyDown
from gm_companion.games.pages import PrintedPerson
from gm_companion.language.effects import Answer, progress
from gm_companion.printing.copy_down import copy_down_pdf
from gm_companion.printing.documents import Printed, cards_pdf, crib_pdf, sheets_pdf
from gm_companion.printing.paper import PAPERS, Paper
from gm_companion.rules.house import HouseRules
from gm_companion.rules.text import counted, listed
from gm_companion.world.secrets import public_name


def _answer(what: str, file: str, paper: Paper, printed: Printed, advice: str = "") -> Answer:
    message = f"Printed {what} to {file}: {counted(printed.pages, 'page')} of {PAPERS[paper]}.{advice}"
    return Answer(message, {"file": file, "pages": printed.pages, "paper": paper}, printed.pdf)


def _left_off(people: list[PrintedPerson]) -> str:
    names = list(dict.fromkeys(name for subject in people for name in subject.withheld))
    return f" Left off as secret: {listed(names, most=6)}." if names else ""


def sheets(subjects: Iterable[PrintedPerson], title: str, rules: HouseRules, file: str, paper: Paper) -> Answer:
    people = list(subjects)
    made = sheets_pdf(people, public_name(title), rules, paper, partial(progress, "Printing sheets"))
    return _answer(counted(len(people), "sheet"), file, paper, made, " Print it on both sides." + _left_off(people))


def cards(subjects: Iterable[PrintedPerson], title: str, rules: HouseRules, file: str, paper: Paper) -> Answer:
    people = list(subjects)
    made = cards_pdf(people, public_name(title), rules, paper, partial(progress, "Printing cards"))
    return _answer(f"cards for {counted(len(people), 'character')}", file, paper, made, _left_off(people))


def crib(game: str, title: str, rules: HouseRules, file: str, paper: Paper) -> Answer:
    return _answer("the referee's crib", file, paper, crib_pdf(game, title, rules, paper))


def deadlines(title: str, sheet: CopyDown, file: str, paper: Paper) -> Answer:
    printed = copy_down_pdf(title, sheet, paper)
    message = f"Saved {counted(len(sheet.lines), 'deadline')} on {counted(printed.pages, 'page')} as {file}."
    return Answer(message, {"deadlines": len(sheet.lines), "pages": printed.pages}, printed.pdf)
