"""The work of the print commands."""

from collections.abc import Iterable
from functools import partial

from gm_companion.language.effects import Answer, progress
from gm_companion.printing.pdf import PAPERS, Paper, start_qt
from gm_companion.printing.subjects import Subject
from gm_companion.rules.house import HouseRules
from gm_companion.rules.text import counted, listed
from gm_companion.world.secrets import public_name


def _answer(what: str, file: str, paper: Paper, pages: int, pdf: bytes, advice: str = "") -> Answer:
    message = f"Printed {what} to {file}: {counted(pages, 'page')} of {PAPERS[paper]}.{advice}"
    return Answer(message, {"file": file, "pages": pages, "paper": paper}, pdf)


def _left_off(people: list[Subject]) -> str:
    names = list(dict.fromkeys(name for subject in people for name in subject.withheld))
    return f" Left off as secret: {listed(names, most=6)}." if names else ""


def sheets(subjects: Iterable[Subject], title: str, rules: HouseRules, file: str, paper: Paper) -> Answer:
    start_qt()
    from gm_companion.printing.documents import sheets_pdf

    people = list(subjects)
    made = sheets_pdf(people, public_name(title), rules, paper, partial(progress, "Printing sheets"))
    return _answer(counted(len(people), "sheet"), file, paper, *made, " Print it on both sides." + _left_off(people))


def cards(subjects: Iterable[Subject], title: str, rules: HouseRules, file: str, paper: Paper) -> Answer:
    start_qt()
    from gm_companion.printing.documents import cards_pdf

    people = list(subjects)
    made = cards_pdf(people, public_name(title), rules, paper, partial(progress, "Printing cards"))
    return _answer(f"cards for {counted(len(people), 'character')}", file, paper, *made, _left_off(people))


def crib(game: str, title: str, rules: HouseRules, file: str, paper: Paper) -> Answer:
    start_qt()
    from gm_companion.printing.documents import crib_pdf

    return _answer("the referee's crib", file, paper, *crib_pdf(game, title, rules, paper))
