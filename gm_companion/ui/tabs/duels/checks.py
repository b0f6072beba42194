"""Dice and checks, with or without a duel under way."""

from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from gm_companion.campaign.records import Anyone
from gm_companion.features.duels.checks.arguments import Rival
from gm_companion.features.duels.checks.commands import LARGEST_BONUS, check, dice, odds_check, odds_dice
from gm_companion.features.duels.checks.log import latest_rolls, log_line
from gm_companion.features.duels.commands import TABLETOP
from gm_companion.features.public.rolls import is_public_roll
from gm_companion.games.registry import game_of, tabletop_game_of
from gm_companion.language.request import Request, as_typed
from gm_companion.ui.controller import Controller
from gm_companion.ui.keys import Key
from gm_companion.ui.tabs.duels.dice_box import DiceBox
from gm_companion.ui.tabs.duels.log import Log
from gm_companion.ui.widgets.basics import button, card, column, label
from gm_companion.ui.widgets.excerpt import Excerpt
from gm_companion.ui.widgets.flow import flow
from gm_companion.ui.widgets.inputs import Pick, Spin, SubTabs, as_is, tick_box
from gm_companion.ui.widgets.keyboard import to_the_bar

_USUAL_DICE = ("4dF", "3d2-3d2", "d10-d10", "d4", "d6", "2d6", "3d6", "d8", "d10", "d12", "d20", "d100")
_MOST_TOTALS = 100  # In the list for real dice. Any other can be typed.
_SOMEONE = "someone"


def _people_choices(people: list[Anyone]) -> list[tuple[str, str]]:
    return [(f"{person.number} {person.name}", person.id) for person in people]


class CheckForm(QWidget):
    edited = Signal()
    entered = Signal()

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._traits_for: dict[Pick, str] = {}  # Which game's Traits each list has.
        self.who = Pick("Who", width=12)
        self.trait = Pick("Trait", typed=True, width=10)
        self.difficulty = Pick("Difficulty", width=10)
        self.rival = Pick("Against whom", width=12)
        self.their_trait = Pick("Their Trait", typed=True, width=10)
        self.bonus = Spin("Bonus", -LARGEST_BONUS, LARGEST_BONUS, 0)
        self.social = tick_box("Social", "Wounds from arguments count too")
        tip = "From real dice. Left empty, the app rolls"
        self.dice = [DiceBox(name, (), tip, self.entered.emit) for name in ("Dice", "The other side's dice")]
        for pick in (self.who, self.difficulty, self.rival):
            pick.activated.connect(self._chosen)
        for signal in (self.trait.editTextChanged, self.their_trait.editTextChanged, self.bonus.valueChanged):
            signal.connect(self.edited)
        self.social.clicked.connect(self.edited)
        first = flow(self.who, label("tries"), self.trait, label("against"), self.difficulty, None, fill=True)
        self._opposed = QWidget()
        self._opposed.setLayout(flow(self.rival, label("resists with"), self.their_trait, None, fill=True))
        last = flow(label("Bonus"), self.bonus, label("Dice"), *self.dice, self.social, None, fill=True)
        self.setLayout(column(first, self._opposed, last))

    def _person(self, pick: Pick) -> Anyone | None:
        return self._controller.present.campaign.people.get(pick.value or "")

    def _chosen(self) -> None:
        self.refresh()
        self.edited.emit()

    def refresh(self) -> None:
        campaign = self._controller.present.campaign
        people = [person for person in campaign.everyone if isinstance(person.sheet, TABLETOP)]
        self.who.offer(_people_choices(people))
        who = self._person(self.who)
        self.setEnabled(who is not None)
        if who:
            rivals = [person for person in people if game_of(person) is game_of(who) and person.id != who.id]
            self.rival.offer(_people_choices(rivals))
            self._offer_traits(self.trait, who)
            self._offer_difficulties(who, bool(rivals))
            self._offer_dice(who)
        if rival := self._person(self.rival):
            self._offer_traits(self.their_trait, rival)
        self._opposed.setVisible(self._is_opposed())

    def _is_opposed(self) -> bool:
        return bool(self.difficulty.value == _SOMEONE)

    def _offer_traits(self, pick: Pick, who: Anyone) -> None:
        """The Trait stays as it is for the next person, since a whole party often tries the same thing."""
        names = tabletop_game_of(who).checks.traits(self._controller.present.campaign, who.sheet)
        pick.offer(as_is(names or ["Perception"]))
        last = self._traits_for.get(pick)
        self._traits_for[pick] = game_of(who).word
        if last != game_of(who).word:
            pick.choose(pick.itemText(0))

    def _offer_difficulties(self, who: Anyone, has_rivals: bool) -> None:
        checks = tabletop_game_of(who).checks
        rules = self._controller.present.campaign.rules
        levels = checks.levels(rules)
        was = self.difficulty.currentText()
        choices: list[tuple[str, Any]] = [(checks.level_words(points, rules), points) for points in levels.values()]
        if has_rivals:
            choices.append(("someone else", _SOMEONE))
        self.difficulty.offer(choices)
        self.difficulty.choose(dict(choices).get(was, levels["Good"]))
        self.social.setVisible(checks.has_social_wounds)

    def _offer_dice(self, who: Anyone) -> None:
        totals = tabletop_game_of(who).checks.ways(self._controller.present.campaign.rules, opposed=False)
        for box in self.dice:
            box.allow(sorted(totals, reverse=True))
        self.dice[1].setVisible(self._both_roll(who))

    def _both_roll(self, who: Anyone) -> bool:
        return self._is_opposed() and tabletop_game_of(who).duels.dice == "fudge"

    def _terms(self, who: Anyone) -> dict[str, Any]:
        against = self.difficulty.value
        if self._is_opposed() and (rival := self._person(self.rival)):
            against = Rival(rival, self.their_trait.value)
        social = self.social.isChecked() and tabletop_game_of(who).checks.has_social_wounds
        return {"trait": self.trait.value, "against": against, "bonus": self.bonus.value() or None, "social": social}

    def odds(self) -> Request | None:
        who = self._person(self.who)
        return odds_check.request(who, **self._terms(who)) if who else None

    def request(self, secret: bool) -> Request | None:
        who = self._person(self.who)
        if not who:
            return None
        self.bonus.interpretText()
        rolls: Any = as_typed(self.dice[0].value)
        if self._both_roll(who):
            rolls = [as_typed(box.value) for box in self.dice]
        return check.request(who, rolls=rolls, secret=secret, **self._terms(who))

    def forget(self) -> None:
        """Real dice and a bonus are for one roll."""
        self.bonus.show_number(0)
        for box in self.dice:
            box.forget()


class DiceForm(QWidget):
    edited = Signal()
    entered = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.expression = Pick("Which dice", as_is(_USUAL_DICE), typed=True, width=10)
        self.target = Pick("Total to reach", [("nothing", ""), *as_is(map(str, range(21)))], typed=True, width=7)
        self.total = DiceBox("Their total", (), "From real dice: the whole total", self.entered.emit)
        self.expression.editTextChanged.connect(self.edited)
        self.target.editTextChanged.connect(self.edited)
        if box := self.expression.lineEdit():
            box.returnPressed.connect(self.entered)
        reach = label("to reach"), self.target
        self.setLayout(flow(self.expression, *reach, label("Total"), self.total, None, fill=True))

    def odds(self) -> Request:
        return odds_dice.request(as_typed(self.expression.value), as_typed(self.target.value))

    def request(self, secret: bool) -> Request:
        expression = as_typed(self.expression.value)
        return dice.request(expression, as_typed(self.target.value), as_typed(self.total.value), secret)

    def forget(self) -> None:
        self.total.forget()


class ChecksPanel(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self.check = CheckForm(controller)
        self.dice = DiceForm()
        self.which = SubTabs([("A check", self.check, ""), ("Any dice", self.dice, "")])
        self.which.changed.connect(self.refresh)
        for form in (self.check, self.dice):
            form.edited.connect(self._show_odds)
            form.entered.connect(self.roll_now)
        self.odds = Excerpt(2)
        self.roll = button(f"Roll  {Key.ROLL}", self.roll_now, tone="primary")
        self.secret = tick_box("In secret", "It never reaches the player screen")
        self.log = Log("The latest rolls")
        self.log.setPlaceholderText("Nothing has been rolled yet.")
        controller.secrecy_changed.connect(self.refresh)
        rolling = flow(self.roll, self.secret, None, fill=True)
        forms = card(column(self.check, self.dice, self.odds, rolling, margin=8))
        whole = column(flow(self.which), forms, self.log, spacing=4)
        whole.setStretch(2, 1)
        self.setLayout(whole)

    def refresh(self) -> None:
        for form in (self.check, self.dice):
            form.setVisible(form is self.which.value)
        self.check.blockSignals(True)
        self.check.refresh()
        self.check.blockSignals(False)
        self._show_odds()
        present = self._controller.present
        rolls = latest_rolls(present.campaign)
        if present.secrets_hidden:
            rolls = [roll for roll in rolls if is_public_roll(present.campaign, roll)]
        lines = [log_line(roll) for roll in rolls]
        self.log.show_lines(lines, range(len(lines)))

    def _show_odds(self) -> None:
        request = self.which.value.odds()
        self.roll.setEnabled(request is not None)
        if not request:
            self.odds.say("A check needs someone who plays Fudging Blades or Tarafore. Add them on the Cast tab.")
            return
        reply = self._controller.preview(request)
        self.odds.say(reply.message, "" if reply.state == "preview" else "warning")
        if self.which.value is self.dice and reply.outcome and (data := reply.outcome.data):
            self.dice.total.allow(range(data["most"], data["least"] - 1, -1)[:_MOST_TOTALS])

    def roll_now(self) -> None:
        form = self.which.value
        request = form.request(self.secret.isChecked())
        if request and self._controller.submit(request).outcome:
            form.forget()
            self._show_odds()
            to_the_bar(self)
