"""Under the command bar: the preview or the result, how the line was read, offers and completions."""

from functools import partial

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QPushButton, QSizePolicy, QWidget

from gm_companion.features.canon.secrecy import gives_away
from gm_companion.features.events.night import night
from gm_companion.session.tray.choices import Choice
from gm_companion.ui.controller import Controller, Reply
from gm_companion.ui.keys import OFFERS
from gm_companion.ui.shell.command_bar import CommandBar
from gm_companion.ui.shell.header.harm import is_bad_news
from gm_companion.ui.shell.tray.actions import TrayActions
from gm_companion.ui.theme.style import px
from gm_companion.ui.widgets.basics import Elided, button, column, label, literal, row, set_tip, set_tone
from gm_companion.ui.widgets.excerpt import Excerpt

SLOTS = 12
LONGEST_LABEL = 60
ROOM_ENOUGH = 0.6  # Of the strip's width. A longer result gives up its end, so that a refusal's reason can be read.
_NO_PREVIEW = "No preview while Hide secrets is ticked, on the World tab. Enter still runs it."
_LOOKS = {
    "done": ("✔ ", "good"),
    "harm": ("▼ Recorded: ", ""),
    "unsaved": ("▲ ", "danger"),
    "refused": ("✖ ", "danger"),
    "held": ("? ", "warning"),
    "told": ("", ""),
    "preview": ("Enter ▸ ", ""),
    "unfinished": ("", "muted"),
    "doubtful": ("", "warning"),
}


def _in_brief(reply: Reply) -> str:
    """An answer that opens in a page of its own needs only a line here."""
    if reply.caution:
        return reply.caution.message
    if reply.outcome and reply.outcome.selects and reply.state == "preview":
        return f"Select {reply.outcome.brief or reply.message}"
    if reply.outcome and reply.outcome.brief:
        return reply.outcome.brief
    return reply.message


def _how_it_was_read(reply: Reply | None) -> str:
    """Before Enter: who, what, when and where."""
    if not reply or reply.state != "preview" or not reply.outcome or not reply.outcome.understood:
        return ""
    read_as = "; ".join(str(part) for part in reply.outcome.understood)
    if reply.outcome.author:
        read_as += f" · via {reply.outcome.author}"
    return f"Read as: {read_as}"


def _is_an_open_call(reply: Reply) -> bool:
    """It records something about people in plain sight."""
    outcome = reply.outcome
    if not outcome or outcome.kind != "entry" or not outcome.concerns:
        return False
    return not gives_away(outcome.campaign, reply.message)


class ReplyStrip(QWidget):
    def __init__(self, controller: Controller, bar: CommandBar, tray: TrayActions) -> None:
        super().__init__()
        self._controller = controller
        self._bar = bar
        self.reply: Reply | None = None
        self.offers: tuple[Choice, ...] = ()
        self._chosen = 0  # The offer whose result is showing.
        self._suggestions: list[str] = []
        self._shown: tuple[list[str], int, int] = ([], 0, 0)
        self.message = Excerpt(2)
        self.message.setAccessibleName("Result")
        self._result_below = Excerpt(1)
        self._result_beside = Elided()
        self._result_below.hide()
        self._caption = label("Tab:", tone="muted")
        self._caption.hide()
        self.choices: list[QPushButton] = [button("", partial(self._choose, n)) for n in range(SLOTS)]
        self._buttons = QWidget()
        self._buttons.setLayout(row(self._caption, *self.choices, self._result_beside, spacing=4))
        self._buttons.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._buttons.setFixedHeight(px(16) + 10)
        self.setLayout(column(self.message, self._result_below, self._buttons, spacing=0))
        self._is_slim = False
        self.set_slim(False)
        for each in self.choices:
            each.hide()
            each.installEventFilter(self)
        controller.replied.connect(self._replied)
        controller.secrecy_changed.connect(self._clear)
        tray.changed.connect(self.refresh)
        bar.previewed.connect(self._preview)
        bar.suggested.connect(self._suggest)

    def set_slim(self, slim: bool) -> None:
        """Two rows in place of three, for a campaign with no radio calls to read back."""
        self._is_slim = slim
        self.message.set_lines(1 if slim else 2)
        self.setFixedHeight(self.message.height() + self._buttons.height() + 2)
        self._show_result()

    def show_reply(self, reply: Reply | None) -> None:
        if not (reply and self.reply and reply.request == self.reply.request):
            self._chosen = 0
        self.reply = reply
        if reply:
            self.offers = self._bar.choices_with(reply)
            mark, tone = self._look(reply)
            self.message.say(mark + _in_brief(reply), tone)
        else:
            self.offers = ()
            self.message.say("")
        self._show_choices()

    def _look(self, reply: Reply) -> tuple[str, str]:
        """A green tick is for good news only."""
        if reply.is_waiting:
            return _LOOKS["told"]
        if reply.state == "done" and reply.outcome and reply.outcome.kind:
            if self._controller.session.unsaved:
                return _LOOKS["unsaved"]
            is_anyone_dying = any(row.deadline.kind == "death" for row in self._controller.watch.rail)
            if is_bad_news(reply.outcome) or (reply.outcome.command == night.name and is_anyone_dying):
                return _LOOKS["harm"]
        return _LOOKS[reply.state]

    @property
    def awaits_an_answer(self) -> bool:
        """It shows offers, a refusal or a line that is being typed, so F4 can only be meant for that."""
        return bool(self.offers) or (self.reply is not None and self.reply.state not in ("done", "told"))

    @property
    def result(self) -> str:
        """What the chosen offer would do, after the key that takes it; with no offer, how the line was read."""
        if not self.offers:
            return _how_it_was_read(self.reply)
        key = OFFERS[self._chosen] if self._chosen < len(OFFERS) else "Click"
        return f"{key} ▸ {self.offers[self._chosen].result}"

    @property
    def shorthand(self) -> str:
        """For a line in English, both before Enter and after it, so that whoever types blind learns it too."""
        outcome = self.reply.outcome if self.reply else None
        if self.offers or not outcome or not outcome.in_english or not outcome.shorthand:
            return ""
        return f"Shorthand: {outcome.shorthand}"

    def refresh(self) -> None:
        """The results of a refusal's offers count down while it waits."""
        if self.reply and self.reply.state in ("refused", "held"):
            self.show_reply(self.reply)

    def take_offer(self, number: int = 0) -> None:
        """No offer is taken unseen: if another's result is showing, this only shows its own."""
        if number == self._chosen and self.offers:
            self._bar.take(self.offers[number])
        else:
            self._point_at(number)

    def _point_at(self, slot: int) -> None:
        if slot < len(self.offers):
            self._chosen = slot
            self._show_choices()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The pointer or the keyboard coming to an offer shows its result."""
        if isinstance(watched, QPushButton) and event.type() in (QEvent.Type.HoverMove, QEvent.Type.FocusIn):
            self._point_at(self.choices.index(watched))
        elif event.type() == QEvent.Type.Leave:
            self._point_at(0)
        return False

    def resizeEvent(self, event: QResizeEvent) -> None:
        """An alarm or a halt has taken some of its width, or given that back."""
        self._shown = ([], -1, 0)
        self._show_choices()

    def _replied(self, reply: Reply) -> None:
        self._suggestions = []
        self.show_reply(reply)

    def _preview(self, reply: Reply | None) -> None:
        """Half a line can match a hidden name, or bring up somebody's notes, which the table must not see."""
        if reply and self._controller.session.secrets_hidden and not _is_an_open_call(reply):
            reply = Reply(reply.request, _NO_PREVIEW, "unfinished")
        self.show_reply(reply)

    def _clear(self) -> None:
        """The last reply may have named a secret."""
        self._suggestions = []
        self.show_reply(None)

    def _suggest(self, choices: list[str]) -> None:
        self._suggestions = choices[:SLOTS]
        self._show_choices()

    def _choose(self, slot: int) -> None:
        if slot < len(self.offers):
            self._bar.take(self.offers[slot])
        else:
            self._bar.accept_suggestion(self._suggestions[slot - len(self.offers)])

    def _show_choices(self) -> None:
        if self._chosen >= len(self.offers):
            self._chosen = 0
        texts = [*(offer.label for offer in self.offers), *self._suggestions]
        if (texts, len(self.offers), self._chosen) != self._shown:
            self._shown = (texts, len(self.offers), self._chosen)
            self._fill_buttons(texts)
        self._show_result()

    def _fill_buttons(self, texts: list[str]) -> None:
        only_suggestions = bool(self._suggestions) and not self.offers
        self._caption.setVisible(only_suggestions)
        room = self.width() - 40
        for slot in range(SLOTS):
            text = texts[slot] if slot < len(texts) else ""
            if not text and self.choices[slot].isHidden():
                continue
            self._fill_button(slot, text)
            room -= _room_for(self.choices[slot])
            self.choices[slot].setVisible(bool(text) and (room > 0 or slot == 0))

    def _fill_button(self, slot: int, text: str) -> None:
        if len(text) >= LONGEST_LABEL:
            text = f"{text[: LONGEST_LABEL - 2]}…"
        tip = ""
        tone = ""
        if slot < len(self.offers):
            tip = self.offers[slot].request.line
            if slot < len(OFFERS):
                text += f"  ({OFFERS[slot]})"
            if slot == self._chosen:
                tone = "primary"
        self.choices[slot].setText(literal(text))
        set_tone(self.choices[slot], tone)
        set_tip(self.choices[slot], tip)

    def _show_result(self) -> None:
        below = self._result_goes_below()
        if below:
            self._result_beside.say(self.shorthand)
            self._result_below.say(self.result)
        else:
            self._result_beside.say(f"{self.result}     {self.shorthand}".strip())
            self._result_below.say("")
        self._result_below.setVisible(below)
        if self._is_slim:
            has_second_row = bool(self.offers or self._suggestions or self.result or self.shorthand)
            self._buttons.setVisible(has_second_row)
            self.message.set_lines(1 if has_second_row else 2)
        else:
            self._buttons.show()
            self.message.set_lines(1 if below else 2)

    def _result_goes_below(self) -> bool:
        """It has the message's second line, unless the message needs that and there is room beside the buttons."""
        if not self.result or self._is_slim:
            return False
        width_of = self.fontMetrics().horizontalAdvance
        if width_of(self.message.whole[:2000]) <= self.width() - 4:
            return True
        buttons = sum(_room_for(each) for each in self.choices if not each.isHidden())
        beside = self._buttons.width() - buttons
        return beside < min(width_of(self.result), self._buttons.width() * ROOM_ENOUGH)


def _room_for(choice: QPushButton) -> int:
    return choice.sizeHint().width() + 4
