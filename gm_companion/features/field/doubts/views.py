"""Open doubts in words, each with its two answers."""

from functools import cached_property
from typing import Any, NamedTuple

from gm_companion.campaign.present import Present
from gm_companion.campaign.queries.doubts import loose_hits, open_doubts, pairs_of
from gm_companion.campaign.tables.doubts import Doubt
from gm_companion.features.field.doubts.alike import AnyReport, as_reported
from gm_companion.features.field.doubts.counting import are_one, report_of
from gm_companion.language.request import Request
from gm_companion.rules.lace.facts import Hit, Treat
from gm_companion.rules.lace.wounds import Blow
from gm_companion.rules.text import listed

SAME = "same"
SEPARATE = "separate"
STANDS = "stands"
LIFT = "lift"


class Answer(NamedTuple):
    word: str  # same or separate; for a death ruling, stands or lift.
    label: str
    in_force: bool  # This is how things are counted until the doubt is settled.
    doubt: Doubt

    @property
    def line(self) -> str:
        """It names the doubt by its id, since its number changes as others are settled."""
        return f"doubt {self.doubt.id} {self.word}"

    @property
    def request(self) -> Request:
        return Request(command="doubt", values={"question": self.doubt, "answer": self.word})


class _Wording(NamedTuple):
    question: str
    meanwhile: str
    same: str
    separate: str
    is_same: bool


class DoubtView:
    """It is put into words only when they are wanted, since the tray lists many and shows one."""

    def __init__(self, present: Present, doubt: Doubt, number: int) -> None:
        self._present = present
        self._doubt = doubt
        self.number = number
        self.id = doubt.id
        self.who = present.campaign.characters[doubt.who]
        self.kind = doubt.kind
        self.at = doubt.at
        self.entries = doubt.entries

    @cached_property
    def _words(self) -> _Wording:
        return _wording(self._present, self._doubt, self.who.name)

    @property
    def question(self) -> str:
        return self._words.question

    @property
    def meanwhile(self) -> str:
        """How it is counted for now, as a sentence."""
        return self._words.meanwhile

    @property
    def answers(self) -> tuple[Answer, Answer]:
        """Same, then separate; or stands, then lift."""
        words = self._words
        first, second = answer_words(self._doubt)
        return (
            Answer(first, words.same, words.is_same, self._doubt),
            Answer(second, words.separate, not words.is_same, self._doubt),
        )


def doubt_views(present: Present, who: str | None = None) -> list[DoubtView]:
    """Oldest first: all of them, or one character's."""
    numbered = enumerate(open_doubts(present.campaign), 1)
    return [DoubtView(present, doubt, number) for number, doubt in numbered if who in (None, doubt.who)]


def answer_words(doubt: Doubt) -> tuple[str, str]:
    if doubt.kind == "death":
        return STANDS, LIFT
    return SAME, SEPARATE


def _wording(present: Present, doubt: Doubt, name: str) -> _Wording:
    if doubt.kind == "details":
        return _about_details(present, doubt, name)
    if doubt.kind == "death":
        return _about_a_death(present, doubt, name)
    return _about_a_repeat(present, doubt, name)


def _about_a_repeat(present: Present, doubt: Doubt, name: str) -> _Wording:
    campaign = present.campaign
    pairs = pairs_of(campaign, doubt)
    original = report_of(campaign, pairs[0].original)
    repeat = report_of(campaign, pairs[0].repeat)
    is_same = all(are_one(campaign, pair.original, pair.repeat) for pair in pairs)
    meanwhile = "Counted once for now." if is_same else "Counted twice for now."
    calls = f"({_call(present, original)}, and {_call(present, repeat)})"
    if isinstance(original, Treat):
        done = "cauterised" if original.cauterise else "bound"
        question = f"Was {name} {done} once or twice {calls}?"
        return _Wording(question, meanwhile, "One treatment", "Two treatments", is_same)
    if original.grade is None:
        return _Wording(f"Did {name} go down once or twice {calls}?", meanwhile, "One fall", "Two falls", is_same)
    blows = _blows([report_of(campaign, pair.original) for pair in pairs])
    question = f"Did {name} take the {blows} once or twice {calls}?"
    if len(pairs) > 1:
        return _Wording(question, meanwhile, "The same hits", "Further hits", is_same)
    return _Wording(question, meanwhile, "One hit", "Two hits", is_same)


def _call(present: Present, report: AnyReport) -> str:
    """`Kit at 14:08`."""
    when = f"at {present.moment.watch(as_reported(report)[0])}"
    return f"{report.via} {when}".strip()


def _blows(reports: list[AnyReport] | list[Hit]) -> str:
    return listed([str(Blow(hit.grade, hit.location)) for hit in reports if isinstance(hit, Hit)], most=4)


def _about_details(present: Present, doubt: Doubt, name: str) -> _Wording:
    hits = loose_hits(present.campaign, doubt.who, doubt.fact)
    fell = present.moment.watch(present.campaign.facts[doubt.fact].at)
    new = "New hits" if len(hits) > 1 else "A new hit"
    question = f"Did {name} take the {_blows(hits)} as part of the “down” at {fell}, or since?"
    return _Wording(question, "Counted as new for now.", "Part of the down", new, is_same=False)


def _about_a_death(present: Present, doubt: Doubt, name: str) -> _Wording:
    ruled = present.moment.watch(present.campaign.facts[doubt.fact].at)
    news = "death had not fallen due" if doubt.was_due else "they were not dying"
    question = f"{name} was ruled dead at {ruled}, but it now seems that {news}. Does the ruling stand?"
    return _Wording(question, "It stands for now.", "The ruling stands", "Lift the ruling", is_same=True)


def doubt_data(view: DoubtView) -> dict[str, Any]:
    return {
        "number": view.number,
        "id": view.id,
        "who": view.who.name,
        "kind": view.kind,
        "question": view.question,
        "entries": list(view.entries),
        "counted": next(each.word for each in view.answers if each.in_force),
    }
