"""What can be done about the selected entry, and what would come of it."""

from collections.abc import Callable, Mapping, Sequence

from PySide6.QtWidgets import QWidget

from gm_companion.campaign.history import ENTRY_KINDS, Line
from gm_companion.campaign.records import entered
from gm_companion.campaign.tables.baselines import Sealed
from gm_companion.features.chronicle.rows import part_words
from gm_companion.language.entries import Dated, correctable
from gm_companion.language.request import Request
from gm_companion.language.words import as_word
from gm_companion.rules.lace.facts import Hit
from gm_companion.rules.lace.wounds import LOCATIONS, Blow
from gm_companion.rules.refusal import Refusal
from gm_companion.ui.controller import Controller
from gm_companion.ui.dialogs.prompt import Prompt, as_when, minutes_ago
from gm_companion.ui.widgets.basics import button, column
from gm_companion.ui.widgets.excerpt import Excerpt
from gm_companion.ui.widgets.flow import flow
from gm_companion.ui.widgets.inputs import Pick

HINT = "Select a line to read it in full, strike it out, re-time it, move its hit or fill in its details."
_BLOWS = [Blow(grade, location) for grade in range(1, 6) for location in LOCATIONS[:5]]


def _choice(blow: Blow) -> tuple[str, str]:
    """A bare grade would leave the wound where it was."""
    words = f"{blow.grade} unknown" if blow.location == "unknown" else blow.code
    return str(blow), words


class Mending(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._line: Line | None = None
        self._records: list[Dated] = []
        self._obstacle = ""
        self.detail, self.outcome = Excerpt(2), Excerpt(2)
        self.part = Pick("Which part of the entry", width=26)
        self.part.activated.connect(self._show_choices)
        tip = "Strike this out, and keep what followed"
        self.void = button("Strike out", lambda: controller.run(f"void {self._target}"), tip=tip)
        self.retime = button("Re-time…", self._retime, tip="Move this to when it really happened")
        self.reassign = button("Move to…", self._reassign, tip="The hit was on someone else")
        self.amend = button("Details…", self._amend, tip="Correct the hit, or say what a bare “down” was")
        tools = flow(self.void, self.retime, self.reassign, self.amend, self.part)
        self.setLayout(column(self.detail, tools, self.outcome, spacing=2))

    def show_line(self, line: Line | None) -> None:
        present, history = self._controller.present, self._controller.session.history
        another, self._line = line != self._line, line
        self._records, self._obstacle = [], ""
        if line and line.kind in ENTRY_KINDS:
            try:
                self._records = correctable(present, history, line.entry)
            except Refusal as refusal:
                self._obstacle = refusal.message
        self.detail.say(f"{line.message}\nCommand: {line.words}" if line else HINT, "" if line else "muted")
        several = self._records if len(self._records) > 1 else []
        self.part.offer([("The whole entry", ""), *((part_words(present.campaign, r), r.id) for r in several)])
        if another:
            self.part.choose("")
        self.part.setVisible(bool(several))
        self._show_choices()

    @property
    def _chosen(self) -> list[Dated]:
        return [record for record in self._records if self.part.value in ("", record.id)]

    @property
    def _target(self) -> str:
        whole = f"e{self._line.entry if self._line else 0}"
        return f"{whole}.{entered(self.part.value)[1]}" if self.part.value else whole

    @property
    def _hits(self) -> list[Hit]:
        return [record for record in self._chosen if isinstance(record, Hit)]

    def _show_choices(self) -> None:
        for each in (self.void, self.retime):
            each.setEnabled(bool(self._chosen))
        self.reassign.setEnabled(len({hit.who for hit in self._hits}) == 1)
        self.amend.setEnabled(len(self._hits) == 1)
        self.outcome.say(*self._if_struck_out())

    def _if_struck_out(self) -> tuple[str, str]:
        if not self._chosen:
            return self._obstacle, "muted"
        try:
            message = self._controller.session.preview(Request(f"void {self._target}")).message
        except Sealed:
            return "This is in sealed history. Correcting it reopens that, and then says what changed.", "muted"
        except Refusal as refusal:
            return f"If struck out: {refusal.message}", "warning"
        return f"If struck out: {message.partition('). ')[2] or 'nothing else changes.'}", ""

    def _retime(self) -> None:
        target, was = self._target, min(record.at for record in self._chosen)
        moment = self._controller.present.moment
        near = [was + 60_000 * minutes for minutes in (-1, -2, -3, -5, 1, 2, 3, 5)]
        # A watch's reading more than three hours old is taken for a slip, so those go as seconds ago.
        recent = moment.at - was < 2 * 3_600_000
        choices = [
            (
                f"{moment.watch(at)} ({abs(at - was) // 60_000} min {'earlier' if at < was else 'later'})",
                f"@{moment.watch(at, seconds=True)}" if recent else f"-{(moment.at - at) // 1000}s",
            )
            for at in near
            if at <= moment.at
        ]
        fields = {"It happened": [*choices, *minutes_ago(1, 2, 3, 4, 5, 10)]}
        self._ask(f"Re-time {target}", fields, lambda when: f"retime {target} {as_when(when)}")

    def _reassign(self) -> None:
        target, wrong = self._target, self._hits[0].who
        others = [
            (f"{p.number} {p.name}", str(p.number)) for p in self._controller.present.campaign.cast if p.id != wrong
        ]
        fields = {
            "It was really": others,
            "Aid given for it": [("stays, with no effect", ""), ("goes too", "with-aid")],
        }

        def line(who: str, aid: str) -> str:
            return f"reassign {target} to {as_word(who)} {aid}".rstrip()

        self._ask(f"Move the hit of {target}", fields, line)

    def _amend(self) -> None:
        hit = self._hits[0]
        part = "e{}.{}".format(*entered(hit.id))
        blows = [_choice(blow) for blow in _BLOWS]
        more = [("nothing more", ""), *blows]
        now = [_choice(Blow(hit.grade, hit.location))] if hit.grade else []
        fields = {"The wound was": list(dict.fromkeys([*now, *blows])), "And": more, "And also": more}
        Prompt(
            self,
            self._controller,
            f"Details of {hit.id}",
            fields,
            lambda *all_: " ".join(["amend", part, *all_]).rstrip(),
        )

    def _ask(self, title: str, fields: Mapping[str, Sequence[tuple[str, str]]], line: Callable[..., str]) -> None:
        """Wide, since what a correction would change can take some telling."""
        prompt = Prompt(self, self._controller, title, fields, line)
        prompt.resize(max(prompt.width(), self.width() - 130), prompt.height())
