"""Doubts"""

from collections.abc import Iterable

from msgspec.structs import replace

from gm_companion.campaign.history import History
from gm_companion.campaign.present import Present
from gm_companion.campaign.queries.doubts import loose_hits, open_doubts, pairs_of
from gm_companion.campaign.queries.outlook import outlook
from gm_companion.campaign.records import order
from gm_companion.campaign.subjects import Subject
from gm_companion.campaign.tables.baselines import Sealed
from gm_companion.campaign.tables.doubts import Doubt
from gm_companion.features.field import downs
from gm_companion.features.field.doubts import counting
from gm_companion.features.field.doubts.views import (
    LIFT,
    SAME,
    SEPARATE,
    STANDS,
    Answer,
    DoubtView,
    answer_words,
    doubt_data,
    doubt_views,
)
from gm_companion.language.call import Call
from gm_companion.language.command import command
from gm_companion.language.grammar import Argument, Reading
from gm_companion.language.kinds.arguments import Choice
from gm_companion.rules.lace.facts import Dead, Hit
from gm_companion.rules.refusal import Offer, Refusal
from gm_companion.rules.text import counted, listed

MOST_TRIED = 10  # Of a list of doubts, only so many say what their answers would do, since each has to be tried.


class OpenDoubt(Argument):
    """By its number in `show doubts`, or by its id, which stays the same as others are settled."""

    name = "N"

    def read(self, reading: Reading) -> Doubt:
        (word,) = reading.words.take()
        doubts = open_doubts(reading.call.campaign)
        for number, each in enumerate(doubts, 1):
            if word.keyword in (str(number), each.id):
                return each
        if not doubts:
            raise Refusal("No doubt is open.")
        listing = Offer("List them", "show doubts")
        raise Refusal(f"There is no doubt “{word.text}” among the {counted(len(doubts), 'open doubt')}.", listing)

    def accept(self, reading: Reading, value: Doubt) -> Doubt:
        for each in open_doubts(reading.call.campaign):
            if each.id == value.id:
                return each
        raise Refusal("That doubt is no longer open.")

    def spell(self, reading: Reading, value: Doubt) -> str:
        return value.id

    def suggest(self, reading: Reading) -> Iterable[str]:
        return [str(number) for number, _ in enumerate(open_doubts(reading.call.campaign), 1)]


@command("doubt", OpenDoubt(), Choice(SAME, SEPARATE, STANDS, LIFT), example="doubt 1 same")
def doubt(call: Call, question: Doubt, answer: str) -> str:
    """Settle a doubt. Say `same` if the two reports were of one thing, or `separate` if they were of two. For a doubt
    about a death ruling, say `stands` to keep the ruling, or `lift` to withdraw it."""
    view = DoubtView(call.present, question, 0)
    if question.kind == "death" and answer != LIFT:  # No other word may bring someone back.
        answer = STANDS
    if answer not in answer_words(question):
        offers = (Offer(each.label, each.line, "reading") for each in view.answers)
        raise Refusal(f"That doubt is about no ruling. {view.question} Answer same or separate.", *offers)
    label = next(each.label for each in view.answers if each.word == answer)
    _settle(call, question, answer)
    call.remarks.append("The doubt is settled.")
    return call.report(view.who, f"{label.lower()} ({listed(question.entries, most=4)})")


def _settle(call: Call, question: Doubt, answer: str) -> None:
    call.drop(question)
    if question.kind == "details":
        _settle_details(call, question, answer == SAME)
    elif question.kind != "death":
        _settle_repeats(call, question, answer == SAME)
    elif answer == LIFT:
        _lift_the_ruling(call, question)


def _settle_repeats(call: Call, question: Doubt, is_same: bool) -> None:
    for pair in pairs_of(call.campaign, question):
        if not is_same:
            counting.separate(call, pair.original, pair.repeat)
        elif not counting.are_one(call.campaign, pair.original, pair.repeat):
            counting.unite(call, pair.original, pair.repeat)


def _settle_details(call: Call, question: Doubt, is_same: bool) -> None:
    hits = loose_hits(call.campaign, question.who, question.fact)
    down = call.campaign.facts[question.fact]
    assert isinstance(down, Hit)
    if is_same:
        downs.make_details(call, call.campaign.characters[question.who], down, hits)
    else:
        call.put(*(replace(hit, after_down="") for hit in hits))


def _lift_the_ruling(call: Call, question: Doubt) -> None:
    """With any second one, such as another laptop's."""
    since = order(call.campaign.facts[question.fact])
    rulings = [fact for fact in call.campaign.facts_of[question.who] if isinstance(fact, Dead)]
    call.drop(*(ruling for ruling in rulings if order(ruling) >= since))


def would_do(present: Present, history: History, answer: Answer) -> str:
    """How an answer would leave them: `2 HP, knocked out`."""
    try:
        return _tried(present, history, answer)
    except Sealed:
        return "reopens sealed history"


def _tried(present: Present, history: History, answer: Answer) -> str:
    trial = Call(present, history)
    _settle(trial, answer.doubt, answer.word)
    return outlook(trial.present, answer.doubt.who)


@command("show doubts", about=Subject.DOUBTS)
def show_doubts(call: Call) -> str:
    """The open doubts, oldest first, with what either answer would do."""
    views = doubt_views(call.present)
    seal = call.campaign.seal
    can_reopen = seal and call.history.line_at(seal.line)
    result_of = _tried if can_reopen else would_do
    lines = []
    for view in views:
        lines.append(f"{view.number}. {view.question} {view.meanwhile}")
        if view.number > MOST_TRIED:
            continue
        for each in view.answers:
            result = result_of(call.present, call.history, each)
            lines.append(f"   doubt {view.number} {each.word}: {each.label.lower()} → {result}")
    return call.answer("\n".join(lines) or "No doubt is open.", {"doubts": [doubt_data(view) for view in views]})
