"""The tray's questions as time passes, each worked out again only as far as it changes."""

from dataclasses import dataclass
from typing import NamedTuple

from gm_companion.campaign.moment import Moment
from gm_companion.campaign.present import Present
from gm_companion.campaign.safety import SafetyNotes
from gm_companion.campaign.state import Campaign
from gm_companion.features.field.doubts.views import DoubtView
from gm_companion.rules.refusal import Refusal
from gm_companion.session.session import Session
from gm_companion.session.tray.choices import Question, about_a_doubt, about_a_line
from gm_companion.session.tray.file import WaitingLine

AHEAD = 30_000  # Milliseconds. What reads the same then as now is taken to read so in between.

Item = WaitingLine | DoubtView


def key_of(item: Item) -> str:
    if isinstance(item, WaitingLine):
        return f"line {item.phone} {item.key}"
    return f"doubt {item.id}"


class _Grounds(NamedTuple):
    """All that a question rests on, besides the campaign and the time."""

    journal: int
    tray: int
    safety: SafetyNotes
    secrets_hidden: bool
    watch_offset: int


@dataclass
class _Known:
    question: Question
    until: Moment
    later: Question | None = None  # As it will be then. It is looked at by the first tick, to keep that out of a call.
    is_current: bool = True


class Questions:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._campaign: Campaign | None = None
        self._grounds: _Grounds | None = None
        self._known: dict[tuple[str, str], _Known] = {}  # By item, and any edit of it.

    def tick(self) -> None:
        """Until the next, countdowns stay as they are first given."""
        for known in self._known.values():
            known.is_current = False

    def about(self, item: Item, edited: str = "") -> Question:
        """`edited`: the words in the bar that stand for a line."""
        present = self._session.present()
        self._forget_if_changed(present)
        asked = (key_of(item), edited)
        known = self._known.get(asked)
        if not known or present.moment.at >= known.until.at:
            until = Moment(present.moment.at + AHEAD, present.moment.utc + AHEAD)
            known = _Known(self._afresh(present, item, edited), until)
            self._known[asked] = known
        elif not known.is_current:
            later = known.later or self._afresh(present.at(known.until), item, edited)
            known.question = self._counted_down(present, item, edited, known.question, later)
            known.later = later
            known.is_current = True
        return known.question

    def _forget_if_changed(self, present: Present) -> None:
        session = self._session
        offset = present.moment.utc - present.moment.at
        grounds = _Grounds(
            session.history.serial, session.tray.revision, present.safety, present.secrets_hidden, offset
        )
        if present.campaign is not self._campaign or grounds != self._grounds:
            self._campaign = present.campaign
            self._grounds = grounds
            self._known.clear()

    def _afresh(self, present: Present, item: Item, edited: str) -> Question:
        if isinstance(item, WaitingLine):
            return about_a_line(self._session, present, item, edited or item.text)
        return about_a_doubt(self._session, present, item)

    def _counted_down(self, present: Present, item: Item, edited: str, last: Question, later: Question) -> Question:
        """Reading a line is most of the work. If it will be read the same way, only the results are tried again."""
        if last == later:
            return last
        if isinstance(item, DoubtView) or _without_results(last) != _without_results(later):
            return self._afresh(present, item, edited)
        choices = list(last.choices)
        for place, choice in enumerate(choices):
            if choice != later.choices[place]:
                try:
                    outcome = self._session.preview(choice.request, present.moment)
                except Refusal:
                    return self._afresh(present, item, edited)
                choices[place] = choice._replace(result=outcome.message)
        return Question(last.text, tuple(choices))


def _without_results(question: Question) -> Question:
    return Question(question.text, tuple(choice._replace(result="") for choice in question.choices))
