"""The campaign's house rules."""

from functools import partial

from PySide6.QtWidgets import QGridLayout, QScrollArea, QSpacerItem, QWidget

from gm_companion.language.words import quote
from gm_companion.rules.house import BY_GAME, HOUSE_RULES, HouseRule, HouseRules
from gm_companion.ui.controller import Controller
from gm_companion.ui.tabs.page import Page
from gm_companion.ui.theme.style import cramped, px
from gm_companion.ui.widgets.basics import MARGIN, button, column, label, scrolling
from gm_companion.ui.widgets.inputs import Pick
from gm_companion.ui.widgets.keyboard import to_the_bar

INTRODUCTION = (
    "Where a game's text leaves something open, this campaign decides. A change counts from now on: "
    "wounds keep the windows that they were given. It is saved at once, and can be undone."
)


class HouseRulesTab(Page):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.picks: dict[str, Pick] = {}
        self.resets = {}
        grid = QGridLayout()
        grid.setSpacing(8)
        grid.setColumnMinimumWidth(0, px(140))
        grid.setColumnStretch(1 if cramped() else 3, 1)
        headings = {rules[0].name: game for game, rules in BY_GAME.items()}
        for rule in HOUSE_RULES:
            if rule.name in headings:
                grid.addWidget(label(headings[rule.name], role="heading"), grid.rowCount(), 0, 1, 4)
            line = grid.rowCount()
            choices = [(shown, value) for value, shown in rule.choices.items()]
            pick = self.picks[rule.name] = Pick(
                rule.title, choices, typed=rule.parse is not None, width=14 if cramped() else 27
            )
            pick.activated.connect(partial(lambda each, _index: self._save(each), rule))
            if box := pick.lineEdit():
                box.editingFinished.connect(partial(self._save, rule))
                box.returnPressed.connect(partial(to_the_bar, self))
            default = rule.value(HouseRules())
            tip = f"Back to: {rule.choices.get(default, default)}"
            self.resets[rule.name] = button("Default", partial(self._set, rule, default), tip=tip)
            explanation = label(rule.explanation, tone="muted", wrap=True)
            for place, widget in enumerate((label(rule.title, wrap=cramped()), pick, self.resets[rule.name])):
                grid.addWidget(widget, line, place)
            if cramped():
                grid.addWidget(explanation, line + 1, 0, 1, 3)
                grid.addItem(QSpacerItem(0, px(4)), line + 2, 0)
            else:
                grid.addWidget(explanation, line, 3)
        grid.setContentsMargins(0, 0, 8, 0)
        page = QWidget()
        page.setLayout(
            column(label("House rules", role="title"), label(INTRODUCTION, wrap=True), grid, None, spacing=12)
        )
        self.setLayout(column(scrolling(page), margin=MARGIN))

    def refresh(self, changed: bool) -> None:
        if not changed:
            return
        for rule in HOUSE_RULES:
            pick, value = self.picks[rule.name], rule.value(self.controller.present.campaign.rules)
            if not ((box := pick.lineEdit()) and box.hasFocus() and box.isModified()):
                pick.choose(value)
            self.resets[rule.name].setEnabled(value != rule.value(HouseRules()))

    def answer(self, query: str) -> None:
        """`query` may be a rule's name."""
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
        self.controller.run(f"rule {rule.name} {quote(value)}")
        self.refresh(True)
