"""The campaign's house rules."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QGridLayout, QPushButton, QScrollArea, QSpacerItem, QWidget

from gm_companion.features.rulings import house_rule_commands
from gm_companion.games.registry import GAMES, LACE, games_on
from gm_companion.rules.house import BY_GAME, HOUSE_RULES, HouseRule, HouseRules
from gm_companion.ui.controller import Controller
from gm_companion.ui.tabs.house_rules.words import OwnWords
from gm_companion.ui.tabs.page import Page
from gm_companion.ui.theme.style import cramped, px
from gm_companion.ui.widgets.basics import MARGIN, button, column, keep_its_room, label, scrolling
from gm_companion.ui.widgets.inputs import Pick, tick_box
from gm_companion.ui.widgets.keyboard import to_the_bar

INTRODUCTION = (
    "Where a game's text leaves something open, this campaign decides. A change counts from now on: "
    "wounds keep the windows that they were given. It is saved at once, and can be undone."
)


class HouseRulesTab(Page):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.picks: dict[str, Pick] = {}
        self.resets: dict[str, QPushButton] = {}
        self.games = {title: self._section(title, rules) for title, rules in BY_GAME.items()}
        self.words = OwnWords(controller)
        self.others = tick_box("Show the other games' rules too")
        self.others.toggled.connect(self._suit_the_games)
        top = label("House rules", role="title"), label(INTRODUCTION, wrap=True)
        page = QWidget()
        page.setLayout(column(*top, *self.games.values(), self.words, self.others, None, spacing=12))
        self.setLayout(column(scrolling(page), margin=MARGIN))

    def _section(self, title: str, rules: Sequence[HouseRule]) -> QWidget:
        section = QWidget()
        grid = QGridLayout(section)
        grid.setContentsMargins(0, 0, 8, 0)
        grid.setSpacing(8)
        grid.setColumnMinimumWidth(0, px(140 if cramped() else 225))
        widest_column = 1 if cramped() else 3
        grid.setColumnStretch(widest_column, 1)
        grid.addWidget(label(title, role="heading"), 0, 0, 1, 4)
        for rule in rules:
            self.picks[rule.name] = self._pick(rule)
            self.resets[rule.name] = self._reset_button(rule)
            keep_its_room(self.resets[rule.name])
            self._add_line(grid, rule)
        return section

    def _suit_the_games(self) -> None:
        on = games_on(self.controller.present.campaign)
        shown = GAMES if self.others.isChecked() else on
        for game in GAMES:
            self.games[game.title].setVisible(game in shown)
        self.words.setVisible(LACE in shown)
        self.others.setVisible(on != GAMES)

    def _pick(self, rule: HouseRule) -> Pick:
        choices = [(shown, value) for value, shown in rule.choices.items()]
        width = 14 if cramped() else 27
        pick = Pick(rule.title, choices, typed=rule.parse is not None, width=width)
        pick.activated.connect(lambda: self._save(rule))
        if box := pick.lineEdit():
            box.editingFinished.connect(partial(self._save, rule))
            box.returnPressed.connect(partial(to_the_bar, self))
        return pick

    def _reset_button(self, rule: HouseRule) -> QPushButton:
        default = rule.value(HouseRules())
        return button(
            "Default", partial(self._set, rule, default), tip=f"Back to: {rule.choices.get(default, default)}"
        )

    def _add_line(self, grid: QGridLayout, rule: HouseRule) -> None:
        line = grid.rowCount()
        grid.addWidget(label(rule.title, wrap=cramped()), line, 0)
        grid.addWidget(self.picks[rule.name], line, 1)
        grid.addWidget(self.resets[rule.name], line, 2)
        explanation = label(rule.explanation, tone="muted", wrap=True)
        if cramped():
            grid.addWidget(explanation, line + 1, 0, 1, 3)
            grid.addItem(QSpacerItem(0, px(4)), line + 2, 0)
        else:
            grid.addWidget(explanation, line, 3)

    def refresh(self, changed: bool) -> None:
        if not changed:
            return
        self._suit_the_games()
        self.words.refresh()
        for rule in HOUSE_RULES:
            pick = self.picks[rule.name]
            value = rule.value(self.controller.present.campaign.rules)
            if not _is_being_typed_in(pick):
                pick.choose(value)
            self.resets[rule.name].setVisible(value != rule.value(HouseRules()))

    def answer(self, query: str) -> None:
        """`query` may be a rule's name, or `words`."""
        wanted = self.words if query == "words" else self.picks.get(query)
        if wanted and not wanted.isVisibleTo(self):
            self.others.setChecked(True)
        if query == "words":
            for area in self.findChildren(QScrollArea):
                area.ensureWidgetVisible(self.words)
        if pick := self.picks.get(query):
            pick.setFocus()
            for area in self.findChildren(QScrollArea):
                area.ensureWidgetVisible(pick)

    def _save(self, rule: HouseRule) -> None:
        if self.picks[rule.name].value != rule.value(self.controller.present.campaign.rules):
            self._set(rule, self.picks[rule.name].value)

    def _set(self, rule: HouseRule, value: str) -> None:
        if box := self.picks[rule.name].lineEdit():
            box.setModified(False)
        self.controller.submit(house_rule_commands.rule.request(rule.name, value))
        self.refresh(True)


def _is_being_typed_in(pick: Pick) -> bool:
    box = pick.lineEdit()
    return box is not None and box.hasFocus() and box.isModified()
