"""The builder's steps. Each holds its own part of the plan, and says when that changes."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFormLayout, QLayout, QPushButton, QWidget

from gm_companion.campaign.cells import Cell
from gm_companion.campaign.queries.experience import points_words
from gm_companion.campaign.records import HIGHEST_NUMBER
from gm_companion.features.cast.shop import price
from gm_companion.rules.lace.advancement import MOST_TRADES, Purchase
from gm_companion.rules.lace.building import FINISHING_XP, Built
from gm_companion.rules.lace.catalogue import Catalogue, SkillEntry
from gm_companion.rules.lace.sheet import CLASSES, HIGHEST_LEVEL, Sheet, Tie, Trade
from gm_companion.rules.text import listed, plain
from gm_companion.ui.tabs.cast.choices import RACE_CHOICES, STAT_CHOICES, WEAPON_CHOICES, offer_while_typing
from gm_companion.ui.tabs.cast.shop import Shop
from gm_companion.ui.widgets.basics import STRETCH, button, column, label
from gm_companion.ui.widgets.flow import flow
from gm_companion.ui.widgets.inputs import Pick, Spin, as_is, text_box
from gm_companion.ui.widgets.menu_rows import MenuRows
from gm_companion.ui.widgets.panes import Pane, Panes


def _hint(text: str) -> QWidget:
    return label(text, tone="muted", wrap=True)


def _form(lines: Sequence[tuple[str, QWidget | QLayout]]) -> QFormLayout:
    form = QFormLayout()
    form.setVerticalSpacing(5)
    form.setRowWrapPolicy(QFormLayout.RowWrapPolicy.WrapLongRows)
    for caption, field in lines:
        form.addRow(label(caption, tone="muted"), field)
    return form


def _faults(built: Built, part: str, place: int) -> str:
    return " ".join(fault.rule for fault in built.faults if (fault.part, fault.place) == (part, place))


def _remover(step: QWidget, table: MenuRows, text: str, remove: Callable[[], object]) -> QPushButton:
    """A button, and a right click, for the chosen rows of a list. It shows only while there are some."""
    remover = button(text, remove)
    table.allow_several()
    table.acted_on_by(step, remover)
    table.selectionModel().selectionChanged.connect(lambda: remover.setVisible(bool(table.chosen)))
    remover.hide()
    return remover


class Step(QWidget):
    changed = Signal()

    def show_build(self, built: Built, catalogue: Catalogue) -> None:
        """Called whenever anything in the plan changes while this step is showing."""


class TradePicks(NamedTuple):
    """The three lists that choose one trade-off."""

    up: Pick
    down: Pick
    by: Pick

    @classmethod
    def numbered(cls, number: int) -> "TradePicks":
        stats = [("–", None), *STAT_CHOICES]
        return cls(
            Pick(f"Trade-off {number}: raise", stats, width=4),
            Pick(f"Trade-off {number}: lower", stats, width=4),
            Pick(f"Trade-off {number}: by", [("by 1", 1), ("by 2", 2)], width=3),
        )

    def line(self) -> QWidget:
        line = flow(label("▲"), self.up, label("▼"), self.down, self.by, fill=True)
        line.setStretch(1, 1)
        line.setStretch(3, 1)
        whole = QWidget()
        whole.setLayout(line)
        return whole


class StatsStep(Step):
    def __init__(self) -> None:
        super().__init__()
        self.name = text_box("The character's name")
        self.player = text_box("Their player")
        self.number = Spin("Number", 0, HIGHEST_NUMBER, blank="next")
        self.race = Pick("Race", RACE_CHOICES, width=10)
        self.pairs = [TradePicks.numbered(number) for number in range(1, MOST_TRADES + 1)]
        for pair in self.pairs:
            for pick in pair:
                pick.currentIndexChanged.connect(self.changed)
        self.name.textChanged.connect(self.changed)
        self.player.textChanged.connect(self.changed)
        self.number.valueChanged.connect(self.changed)
        self.race.currentIndexChanged.connect(self.changed)

        race_and_number = flow(self.race, label("Number", tone="muted"), self.number)
        who = _form([("Name", self.name), ("Player", self.player), ("Race", race_and_number)])
        rule = _hint("Raise ▲ one stat and lower ▼ another. One pair may move by 2, and no stat may be in two pairs.")
        self._lines = [pair.line() for pair in self.pairs]
        self.setLayout(column(who, label("Trade-offs", role="heading"), rule, *self._lines, STRETCH))

    def show_build(self, built: Built, catalogue: Catalogue) -> None:
        """The trade-offs that have been begun, and one empty line for the next."""
        begun = [number for number, (up, down, _) in enumerate(self.pairs, 1) if up.value or down.value]
        for place, line in enumerate(self._lines):
            line.setVisible(place <= max(begun, default=0))

    def show_trades(self, trades: Sequence[Trade]) -> None:
        for pair, trade in zip(self.pairs, trades, strict=False):
            pair.up.choose(trade.up)
            pair.down.choose(trade.down)
            pair.by.choose(trade.points)

    @property
    def trades(self) -> tuple[Trade, ...]:
        return tuple(Trade(up.value, down.value, by.value) for up, down, by in self.pairs if up.value and down.value)

    @property
    def half_chosen(self) -> list[int]:
        """The numbers of the trade-offs that have one stat and not the other."""
        return [number for number, (up, down, _) in enumerate(self.pairs, 1) if bool(up.value) != bool(down.value)]


def _skill_choice(entry: SkillEntry) -> tuple[str, str]:
    if entry.needs:
        return f"{entry.name} ({', '.join(entry.needs)})", entry.name
    return entry.name, entry.name


def _skill_note(entry: SkillEntry | None, fault: str) -> Cell:
    if fault:
        return Cell(f"✖ {fault}", "danger")
    if entry:
        return Cell(entry.description, "muted")
    return Cell("Not in the catalogue, so it needs no stats.", "muted")


class SkillsStep(Step):
    def __init__(self) -> None:
        super().__init__()
        self.skills: list[tuple[str, int]] = []
        self._notes: list[Cell] = []
        self.social_class = Pick("Class", as_is(CLASSES), width=10)
        self.social_class.currentIndexChanged.connect(self.changed)
        empty = "No free levels yet. Choose or type a skill below."
        self.table = MenuRows("Free skills", {"Skill": 170, "Level": 48, "": 0}, self._cells, empty)
        self.table.picked.connect(self._picked)
        self.name = Pick("Skill", typed=True, width=16)
        self.level = Spin("Free levels", 0, HIGHEST_LEVEL, 1)
        self.add = button("Give levels", self._add)
        self.remove = _remover(self, self.table, "Take away", self._remove)
        if box := self.name.lineEdit():
            box.returnPressed.connect(self._add)
        hint = _hint(
            "The game's table of free skills by class is missing from its text, so give what suits the class. "
            "Each level brings a point for Abilities that need the skill."
        )
        buttons = flow(self.name, label("level"), self.level, self.add, self.remove)
        self.setLayout(column(flow(label("Class", tone="muted"), self.social_class), hint, self.table, buttons))

    def show_build(self, built: Built, catalogue: Catalogue) -> None:
        self._notes = []
        for place, (name, _) in enumerate(self.skills):
            self._notes.append(_skill_note(catalogue.skill(name), _faults(built, "skills", place)))
        offer_while_typing(self.name, map(_skill_choice, catalogue.skills))
        self.table.show_rows(list(range(len(self.skills))))

    def _cells(self, place: int) -> list[Cell]:
        name, level = self.skills[place]
        return [Cell(name), Cell(str(level), digits=True), self._notes[place]]

    def _picked(self) -> None:
        name, level = self.skills[self.table.key]
        self.name.choose(name)
        self.level.show_number(level)

    def _add(self) -> None:
        if name := " ".join(self.name.value.split()):
            skills = {plain(known): (known, level) for known, level in self.skills}
            skills[plain(name)] = (name, self.level.number or 0)
            self.skills = list(skills.values())
            self.name.clearEditText()
            self.changed.emit()

    def _remove(self) -> None:
        for place in reversed(self.table.chosen):
            del self.skills[place]
        self.table.pick(None)
        self.changed.emit()


class BuyingStep(Step):
    """Steps 3 and 4 fill one list of purchases: free points pay where they can, and XP for the rest."""

    def __init__(self) -> None:
        super().__init__()
        self.purchases: list[Purchase] = []
        self.abilities_only = True
        self._rows: list[list[Cell]] = []
        self.hint = label(tone="muted", wrap=True)
        self.shop = Shop(self._buy, building=True)
        empty = "Nothing bought yet. Choose from the list, and press Buy."
        self.table = MenuRows("Bought", {"Bought": 0, "Cost": 78}, lambda place: self._rows[place], empty, height=36)
        self.remove = _remover(self, self.table, "Put back", self._remove)
        self.xp = Spin("XP to spend", 0, 999, FINISHING_XP)
        self.xp.valueChanged.connect(self.changed)
        bought = column(self.table, flow(self.remove, label("XP to spend", tone="muted"), self.xp), spacing=4)
        lists = Panes(Pane(self.shop, 5, tall=260), Pane(bought, 4, tall=260), least=520)
        whole = column(self.hint, lists)
        whole.setStretch(1, 1)
        self.setLayout(whole)

    def show_build(self, built: Built, catalogue: Catalogue) -> None:
        self.hint.setText(self._hint(built.sheet, catalogue))
        self.shop.show_for(built.sheet, catalogue, built.xp_left, abilities_only=self.abilities_only)
        self._rows = [self._row(built, place) for place in range(len(self.purchases))]
        self.table.show_rows(list(range(len(self.purchases))))

    def _hint(self, sheet: Sheet, catalogue: Catalogue) -> str:
        if not self.abilities_only:
            return "A stat costs 10 XP, a new skill 10, a level of a skill 5, and a level of an Ability 1."
        points = points_words(sheet) or "No free points: an Ability costs 1 XP."
        racial = listed([each.name for each in catalogue.racial(sheet)]) or "no Abilities"
        return f"{points} A {sheet.race.title()} has {racial} by birth."

    def _row(self, built: Built, place: int) -> list[Cell]:
        words = self.purchases[place].name
        cost = Cell()
        if receipt := built.receipts.get(place):
            words = receipt.step.words
            cost = Cell(price(receipt.step))
        if fault := _faults(built, "purchases", place):
            return [Cell(f"✖ {words}", "danger", below=fault), cost]
        return [Cell(words), cost]

    def _buy(self, purchase: Purchase, _trained: bool) -> None:
        self.purchases.append(purchase)
        self.changed.emit()

    def _remove(self) -> None:
        for place in reversed(self.table.chosen):
            del self.purchases[place]
        self.table.pick(None)
        self.changed.emit()


class TiesStep(Step):
    def __init__(self) -> None:
        super().__init__()
        self.ties: list[Tie] = []
        empty = "None yet. Whom or what do they love, and hate?"
        self.table = MenuRows("Ties and Antipathies", {"To": 0, "": 90, "Level": 48}, self._cells, empty)
        self.kind = Pick("Kind", [("Tie", False), ("Antipathy", True)], width=8)
        self.name = Pick("To whom or what", typed=True, width=16)
        self.level = Pick("Level", [("1: mild", 1), ("2: strong", 2), ("3: obsessive", 3)], width=11)
        self.add = button("Add Tie", self._add)
        self.remove = _remover(self, self.table, "Take away", self._remove)
        self.kind.currentIndexChanged.connect(lambda: self.add.setText(f"Add {self.kind.currentText()}"))
        if box := self.name.lineEdit():
            box.returnPressed.connect(self._add)
        self.weapon = Pick("Weapon", WEAPON_CHOICES, typed=True, width=10)
        self.technique = Spin("Technique", 0, 999)
        self.weapon.editTextChanged.connect(self.changed)
        self.technique.valueChanged.connect(self.changed)
        arms = flow(label("Weapon", tone="muted"), self.weapon, label("Technique", tone="muted"), self.technique)
        hint = _hint("Technique is for the rapier, and has no formula: a good duellist has 5 or 6.")
        ties = flow(self.kind, self.name, self.level, self.add, self.remove)
        self.setLayout(column(self.table, ties, label("Arms", role="heading"), arms, hint))

    def show_build(self, built: Built, catalogue: Catalogue) -> None:
        self.table.show_rows(list(self.ties))

    def _cells(self, tie: Tie) -> list[Cell]:
        return [Cell(tie.name), Cell(tie.kind, "muted"), Cell(str(tie.level), digits=True)]

    def _add(self) -> None:
        if name := " ".join(self.name.value.split()):
            ties = {plain(tie.name): tie for tie in self.ties}
            ties[plain(name)] = Tie(name, self.level.value, self.kind.value)
            self.ties = list(ties.values())
            self.name.clearEditText()
            self.changed.emit()

    def _remove(self) -> None:
        self.ties = [tie for tie in self.ties if tie not in self.table.chosen]
        self.changed.emit()
