"""The tray, under the rail: a list of what waits, and the open item's card. Empty, it takes no room."""

from collections.abc import Callable
from functools import cached_property, partial

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QFrame, QScrollArea

from gm_companion.campaign.cells import Cell
from gm_companion.features.canon.secrecy import gives_away, in_sight
from gm_companion.rules.text import counted
from gm_companion.session.tray.choices import MOST_CHOICES, Question
from gm_companion.session.tray.file import WaitingLine
from gm_companion.session.tray.questions import Item, key_of
from gm_companion.ui.controller import Controller
from gm_companion.ui.keys import READINGS
from gm_companion.ui.shell.command_bar import CommandBar
from gm_companion.ui.shell.tray.actions import MASKED, TrayActions
from gm_companion.ui.shell.tray.card import Card
from gm_companion.ui.theme.style import cramped, px
from gm_companion.ui.widgets.basics import Elided, button, column, scrolling, set_tone
from gm_companion.ui.widgets.table import POINTER_AT_REST, Rows

ROW_HEIGHT = 21
MOST_IN_SIGHT = 4
MOST_WHEN_CRAMPED = 2
TALLEST_CARD = 205
SHORTEST_CARD = 130  # At any size of text.
_MARGIN = 5
_POINTING = (QEvent.Type.HoverEnter, QEvent.Type.HoverMove)
_HIDDEN = Question("Untick Hide secrets, on the World tab, to see more.")


class TrayPanel(QFrame):
    """The latest is on top, so that the panel grows upwards and no row moves. Under the pointer it holds still."""

    wanted = Signal()  # The referee has asked to see it.
    built = Signal()  # Its controls are made when it first has something to show.

    def __init__(self, controller: Controller, tray: TrayActions, bar: CommandBar, room: Callable[[], int]) -> None:
        """`room`: the height that it may take without hiding anything urgent."""
        super().__init__()
        self._controller = controller
        self._tray = tray
        self._bar = bar
        self._room = room
        self._is_folded = False
        self._pointed_at: int | None = None
        self._shown = Question("")
        self.count = button("", self._fold, tip="What waits in the tray, under the rail. Click to hide or show it.")
        self.count.setAccessibleName("Tray")
        self.count.hide()
        self.setProperty("role", "card")
        self.setAccessibleName("Tray")
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        set_tone(self, "warning")
        self.hide()
        self.installEventFilter(self)
        for number in range(MOST_CHOICES):
            QShortcut(READINGS[number].sequences[0], bar, partial(self.take_by_key, number)).setAutoRepeat(False)
        tray.changed.connect(self.refresh)
        tray.arrived.connect(self._arrived)
        tray.asked_for.connect(self._bring_forward)
        tray.asked_for.connect(self.wanted)
        controller.secrecy_changed.connect(self.refresh)

    @cached_property
    def heading(self) -> Elided:
        heading = Elided("heading")
        set_tone(heading, "warning")
        return heading

    @cached_property
    def rows(self) -> Rows:
        rows = Rows("Waiting", {"Time": 50, "What": 0}, self._cells, "", height=ROW_HEIGHT)
        rows.horizontalHeader().hide()
        rows.picked.connect(lambda: self._tray.open_item(rows.key))
        rows.doubleClicked.connect(lambda: self.edit())
        return rows

    @cached_property
    def card(self) -> Card:
        return Card(self.take, self.edit, self.throw_out)

    @cached_property
    def _card_area(self) -> QScrollArea:
        area = scrolling(self.card)
        area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        return area

    def refresh(self) -> None:
        items = self._tray.items
        item = self._tray.open
        self.count.setVisible(bool(items))
        if items:
            self.count.setText(f"▲ {len(items)}" if cramped() else f"▲ Tray {len(items)}")
        if not item or self._is_folded:
            self._pointed_at = None
            self.hide()
            return
        if not self._is_on_show():
            return
        if not self.layout():
            self.setLayout(column(self.heading, self.rows, self._card_area, margin=_MARGIN, spacing=3))
            self.built.emit()
        self.heading.say(self.summary())
        self.rows.show_rows(self._keys_in_order())
        if self.rows.key != key_of(item):
            self.rows.pick(key_of(item))
            self._card_area.verticalScrollBar().setValue(0)
        self._shown = self._question(item)
        self.card.show_question(self._title(item), self._shown, isinstance(item, WaitingLine), self._card_width())
        if not self._is_held:
            self._fit()
        self.show()

    def _is_on_show(self) -> bool:
        """Nothing is worked out for it while the column that it is in is folded."""
        around = self.parentWidget()
        return around is not None and not around.isHidden()

    def take(self, number: int) -> None:
        if self._tray.open and number < len(self._shown.choices):
            self._tray.take(self._shown.choices[number], self._tray.open)

    def take_by_key(self, number: int) -> None:
        """Nothing is taken unseen: if its result is folded or scrolled away, the first press only shows it."""
        if not self.isVisible():
            self._fold()
        elif self._tray.open and number < len(self._shown.choices):
            result = self.card.results[number]
            if result.visibleRegion().boundingRect().height() >= self.fontMetrics().height() - 2:
                self.take(number)
            else:
                self._card_area.verticalScrollBar().setValue(self.card.buttons[number].y())

    def edit(self) -> None:
        if isinstance(self._tray.open, WaitingLine):
            self._bar.edit(self._tray.open)

    def edit_next(self) -> None:
        """The open line, or else the next; and the one after that if it is in the bar already."""
        in_turn = self._tray.in_turn_after(self._bar.editing or self._tray.open)
        if self._tray.open and not self._bar.editing:
            in_turn.insert(0, self._tray.open)
        for item in in_turn:
            if isinstance(item, WaitingLine) and self._tray.may_show(item.text):
                self._bar.edit(item)
                return

    def throw_out(self) -> None:
        if not self.isVisible():
            self._fold()
        elif isinstance(self._tray.open, WaitingLine):
            self._tray.throw_out(self._tray.open)

    def open_next(self) -> None:
        if not self.isVisible():
            self._fold()
        elif in_turn := self._tray.in_turn_after(self._tray.open):
            self._bring_forward(key_of(in_turn[0]))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in _POINTING:
            self._pointed_at = self._controller.session.timeline.real()
        elif event.type() == QEvent.Type.HoverLeave and self._pointed_at is not None:
            self._pointed_at = None
            self.refresh()
        return False

    @property
    def _is_held(self) -> bool:
        """The pointer has moved over it lately, and may be on its way to a click."""
        if self._pointed_at is None:
            return False
        return self._controller.session.timeline.real() - self._pointed_at < POINTER_AT_REST

    def _keys_in_order(self) -> list[str]:
        """The latest first; but while the panel is held, newcomers go on the end."""
        items = self._tray.items
        if not self._is_held:
            return list(reversed(items))
        staying = [key for key in self.rows.rows.keys if key in items]
        return list(dict.fromkeys([*staying, *items]))

    def _arrived(self, key: str) -> None:
        if not self._is_held:
            self._bring_forward(key)

    def _bring_forward(self, key: str) -> None:
        self._is_folded = False
        self._tray.open_item(key)

    def _fold(self) -> None:
        """Or unfold it, if it is out of sight."""
        self._is_folded = self.isVisible()
        if self._tray.items:
            self.wanted.emit()
        self.refresh()

    def _fit(self) -> None:
        """Among several items the card has one height, so that choosing a row doesn't move the list."""
        count = len(self._tray.items)
        most = MOST_WHEN_CRAMPED if cramped() else MOST_IN_SIGHT
        self.rows.setVisible(count > 1)
        self.rows.setFixedHeight(min(count, most) * px(ROW_HEIGHT) + 2)
        around = self.heading.sizeHint().height() + 4 * _MARGIN
        if count > 1:
            around += self.rows.height()
            wanted = px(TALLEST_CARD)
        else:
            wanted = min(px(TALLEST_CARD + 2 * ROW_HEIGHT), self.card.heightForWidth(self._card_width()))
        height = min(wanted, max(SHORTEST_CARD, self._room() - around))
        self._card_area.setFixedHeight(height)
        self.setFixedHeight(height + around)

    def _card_width(self) -> int:
        """With room for a scroll bar."""
        return self.width() - 2 * _MARGIN - px(18)

    def summary(self) -> str:
        lines = len(self._tray.lines)
        doubts = len(self._tray.items) - lines
        parts = ["▲ TRAY"]
        if lines:
            parts.append(f"{lines} not recorded")
        if doubts:
            parts.append(counted(doubts, "doubt"))
        return " · ".join(parts)

    def _cells(self, key: str) -> list[Cell]:
        item = self._tray.items.get(key)
        if not item:
            return [Cell(), Cell()]
        return [Cell(self._time(item), "muted"), Cell(self._words(item))]

    def _title(self, item: Item) -> str:
        return f"{self._time(item)}  {self._words(item)}"

    def _time(self, item: Item) -> str:
        return f"{self._controller.present.moment.local(item.at):%H:%M}"

    def _words(self, item: Item) -> str:
        if not self._may_show(item):
            return MASKED
        if not isinstance(item, WaitingLine):
            return f"? Doubt: {item.who.number} {item.who.name}"
        if item.author:
            return f"{self._tray.as_shown(item.text)} (from {item.author})"
        return self._tray.as_shown(item.text)

    def _may_show(self, item: Item) -> bool:
        if isinstance(item, WaitingLine):
            return self._tray.may_show(item.text)
        session = self._controller.session
        if not session.secrets_hidden:
            return True
        return in_sight(session.campaign, item.who.id) and not gives_away(session.campaign, item.who.name)

    def _question(self, item: Item) -> Question:
        session = self._controller.session
        if not self._may_show(item):
            return _HIDDEN
        question = self._tray.question(item)
        texts = [question.text, *(f"{choice.label} {choice.result}" for choice in question.choices)]
        if session.secrets_hidden and gives_away(session.campaign, " ".join(texts)):
            return _HIDDEN
        return question
