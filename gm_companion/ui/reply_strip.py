"""Under the command bar: the preview or the result, the ways out of a refusal, and what could come next."""

from functools import partial
from itertools import chain, repeat

from PySide6.QtWidgets import QPushButton, QSizePolicy, QWidget

from gm_companion.rules.text import counted
from gm_companion.ui.command_bar import CommandBar
from gm_companion.ui.desk import Desk, Reply
from gm_companion.ui.excerpt import Excerpt
from gm_companion.ui.theme import px
from gm_companion.ui.widgets import button, column, label, literal, row, set_tip, set_tone

SLOTS = 12
_KEYS = ("  (F4)", "  (Shift+F4)", "  (Ctrl+Shift+F4)")
_NO_PREVIEW = "No preview while Hide secrets is ticked, on the World tab. Enter still runs it."
_LOOKS = {
    "done": ("✔ ", "good"),
    "refused": ("✖ ", "danger"),
    "told": ("", ""),
    "preview": ("Enter ▸ ", ""),
    "unfinished": ("", "muted"),
    "doubtful": ("", "warning"),
}


def _in_brief(reply: Reply) -> str:
    """An answer that opens in a page of its own needs only a line here."""
    command, data = (reply.outcome.command, reply.outcome.data) if reply.outcome else ("", None)
    if data and command == "why":
        return str(data["verdict"])
    if data and command == "show backups" and data["backups"]:
        return f"{counted(len(data['backups']), 'backup')}. Choose one to see what restoring it would change."
    return reply.message.partition("\n")[0] if command in ("find", "show entry") else reply.message


def _is_an_open_call(reply: Reply) -> bool:
    """It records something about people in plain sight."""
    from gm_companion.views.secrecy import gives_away  # Most sittings never hide secrets.

    outcome = reply.outcome
    if not outcome or outcome.kind != "entry" or not outcome.concerns:
        return False
    return not gives_away(outcome.campaign, reply.message)


class ReplyStrip(QWidget):
    def __init__(self, desk: Desk, bar: CommandBar) -> None:
        super().__init__()
        self._desk, self._bar = desk, bar
        self.reply: Reply | None = None
        self._suggestions: list[str] = []
        self._shown: list[str] = []
        self.message = Excerpt(2)
        self.message.setAccessibleName("Result")
        self._caption = label(tone="muted")
        self.choices: list[QPushButton] = [button("", partial(self._choose, n)) for n in range(SLOTS)]
        self._tray = QWidget()
        self._tray.setLayout(row(self._caption, *self.choices, None, spacing=4))
        self._tray.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._tray.setFixedHeight(px(16) + 10)
        self.setLayout(column(self.message, self._tray, spacing=0))
        for each in self.choices:
            each.hide()
        desk.replied.connect(self._replied)
        desk.secrecy_changed.connect(self._clear)
        bar.previewed.connect(self._preview)
        bar.suggested.connect(self._suggest)

    def show_reply(self, reply: Reply | None) -> None:
        self.reply = reply
        mark, tone = _LOOKS[reply.state] if reply else ("", "")
        self.message.say(mark + _in_brief(reply) if reply else "", tone)
        self._fill_tray()

    def take_offer(self, number: int = 0) -> None:
        if self.reply and number < len(self.reply.offers):
            typed = self.reply.line == self._bar.text()
            (self._bar.run if typed else self._desk.run)(self.reply.offers[number].line)

    def _replied(self, reply: Reply) -> None:
        self._suggestions = []
        self.show_reply(reply)

    def _preview(self, reply: Reply | None) -> None:
        """Half a line can match a hidden name, or bring up somebody's notes, which the table must not see."""
        if reply and self._desk.session.secrets_hidden and not _is_an_open_call(reply):
            reply = Reply(reply.line, _NO_PREVIEW, "unfinished")
        self.show_reply(reply)

    def _clear(self) -> None:
        """The last reply may have named a secret."""
        self._suggestions = []
        self.show_reply(None)

    def _suggest(self, choices: list[str]) -> None:
        self._suggestions = choices[:SLOTS]
        self._fill_tray()

    def _choose(self, slot: int) -> None:
        offers = len(self.reply.offers) if self.reply else 0
        if slot < offers:
            self.take_offer(slot)
        else:
            self._bar.accept_suggestion(self._suggestions[slot - offers])

    def _fill_tray(self) -> None:
        offers = self.reply.offers if self.reply else ()
        texts = [offer.label + key for offer, key in zip(offers, chain(_KEYS, repeat("")), strict=False)]
        texts += self._suggestions
        if texts == self._shown:
            return
        self._shown = texts
        self._caption.setText("Tab:" if self._suggestions and not offers else "")
        self._caption.setVisible(bool(self._caption.text()))
        room = self._tray.width() - 40
        for slot, each in enumerate(self.choices):
            text = texts[slot] if slot < len(texts) else ""
            each.setText(literal(text if len(text) < 60 else f"{text[:58]}…"))
            set_tone(each, "primary" if slot == 0 and offers else "")
            set_tip(each, offers[slot].line if slot < len(offers) else "")
            room -= each.sizeHint().width() + 4
            each.setVisible(bool(text) and (room > 0 or slot == 0))
