"""The card beside the reply that says what is halted, on every tab, and resumes a scene."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QFrame, QPushButton

from gm_companion.campaign.play_clock import Stoppage
from gm_companion.campaign.queries.scenes import halted_scenes, members
from gm_companion.campaign.queries.schedule import between_events
from gm_companion.campaign.records import Character
from gm_companion.campaign.tables.scenes import Scene
from gm_companion.features.clock.commands import go
from gm_companion.features.clock.scenes.views import halt_words, reminders_due, scene_title
from gm_companion.rules.time_grades import countdown
from gm_companion.ui.controller import Controller
from gm_companion.ui.dialogs.safety import open_safety, safety_button
from gm_companion.ui.dialogs.scenes import add_scene_actions, ask_reason
from gm_companion.ui.system.sounds import Sounds
from gm_companion.ui.theme.style import px
from gm_companion.ui.widgets.basics import Elided, button, column, compact, literal, row, set_tip, set_tone
from gm_companion.ui.widgets.popups import Menu, on_screen

MOST_BUTTONS = 2  # Any further scenes are in the menu.


class HaltedScenes(QFrame):
    """It takes its room from the reply, so nothing below moves when it comes or goes."""

    def __init__(self, controller: Controller, sounds: Sounds) -> None:
        super().__init__()
        self._controller = controller
        self._sounds = sounds
        self._halted: list[tuple[Scene, Stoppage]] = []
        self._reminded: dict[str, int] = {}  # How often, by scene.
        self._offered: list[Scene | None] = [None] * MOST_BUTTONS
        self.setProperty("role", "card")
        self.setAccessibleName("Halted scenes")
        self._brief = px(100) > 100  # With larger text the words give way.
        self.hide()

    def _build(self) -> None:
        """When it is first needed, which in most sittings is never."""
        self.heading = Elided("heading")
        self.reason = Elided()
        self.resume = [
            compact(button("", partial(self._resume, place), tone="primary")) for place in range(MOST_BUTTONS)
        ]
        tip = "The reason, a late resume, and any other halted scene"
        self.more = compact(button("⋯" if self._brief else "More", self._open_menu, tip=tip))
        self.more.setAccessibleName("More")
        self.safety = safety_button(self, self._controller, self._those_halted)
        top = row(self.heading, self.safety, self.more, spacing=3)
        layout = column(top, row(*self.resume, self.reason, spacing=4), spacing=2)
        layout.setContentsMargins(6, 1, 2, 1)
        self.setLayout(layout)

    def refresh(self) -> None:
        present = self._controller.present
        self._halted = halted_scenes(present)
        game = None if between_events(present.campaign) else present.halt_of(None)
        has_notes = bool(game or self._halted) and bool(present.safety.all or present.safety.trouble)
        is_wanted = bool(self._halted or game)
        if is_wanted:
            if not self.layout():
                self._build()
            self._show(game, has_notes)
        else:
            self._offered = [None] * MOST_BUTTONS
        self.setVisible(is_wanted)
        self._remind()

    def _show(self, game: Stoppage | None, has_notes: bool) -> None:
        present = self._controller.present
        is_overdue = any(reminders_due(present, halt) for _, halt in self._halted)
        tone = "danger" if is_overdue else "warning"
        set_tone(self, tone)
        set_tone(self.heading, tone)
        self.heading.say(self._heading(game, is_overdue))
        self._offer_resumes()
        halts = [game, *(halt for _, halt in self._halted)]
        reasons = [halt.reason for halt in halts if halt and halt.reason and not present.secrets_hidden]
        if game and not reasons:
            reasons = ["Every game clock is stopped."]
        self.reason.say("; ".join(reasons))
        self.reason.setVisible(not any(self._offered[1:]))
        self.safety.setVisible(has_notes)

    def _heading(self, game: Stoppage | None, is_overdue: bool) -> str:
        """With how long it has lasted, if there is only the one halt."""
        if self._brief:
            return "■ HALTED"
        if len(self._halted) > 1:
            return f"■ {len(self._halted)} scenes HALTED"
        halt = self._halted[0][1] if self._halted else game
        assert halt
        lasted = countdown((self._controller.present.moment.at - halt.at) // 1000)
        if not self._halted:
            return f"■ Game HALTED {lasted}"
        if is_overdue:
            return f"● STILL HALTED {lasted}"
        return f"■ Scene HALTED {lasted}"

    def _offer_resumes(self) -> None:
        """A scene keeps its button while it is halted, so that a double click can't resume the next one too."""
        halts = {scene.id: (scene, halt) for scene, halt in self._halted}
        kept = {scene.id for scene in self._offered if scene}
        waiting = [scene for scene, _ in self._halted if scene.id not in kept]
        for place, resume in enumerate(self.resume):
            scene = self._offered[place]
            if scene and scene.id not in halts:
                scene = None
            elif not scene and waiting:
                scene = waiting.pop(0)
            self._offered[place] = scene
            if scene:
                self._label(resume, *halts[scene.id])
        for place, resume in enumerate(self.resume):
            keeping_its_room = resume.sizePolicy()
            keeping_its_room.setRetainSizeWhenHidden(any(self._offered[place:]))
            resume.setSizePolicy(keeping_its_room)
            resume.setVisible(self._offered[place] is not None)

    def _label(self, resume: QPushButton, scene: Scene, halt: Stoppage) -> None:
        present = self._controller.present
        title = scene_title(present, scene.id)
        words = "Go {}" if self._brief else "Resume {}"
        letters = resume.fontMetrics()
        resume.setFixedWidth(self.width() // 2 - 8)
        room = resume.width() - letters.horizontalAdvance(words.format("")) - 8
        resume.setText(literal(words.format(letters.elidedText(title, Qt.TextElideMode.ElideRight, room))))
        set_tip(resume, f"{title}: {halt_words(present, halt)}")

    def _resume(self, place: int) -> None:
        if scene := self._offered[place]:
            self._controller.submit(go.request(scene))

    def _remind(self) -> None:
        """By the warning's sound, unless an alarm is ringing, which matters more."""
        controller = self._controller
        due = {scene.id: reminders_due(controller.present, halt) for scene, halt in self._halted}
        is_time = any(count > self._reminded.get(scene, 0) for scene, count in due.items())
        self._reminded = due
        if is_time and not controller.watch.alarms and not controller.session.read_only:
            self._sounds.play("warning")
            QApplication.alert(self.window())

    def _those_halted(self) -> list[Character]:
        by_scene = members(self._controller.present)
        return [who for scene, _ in self._halted for who in by_scene.get(scene.id, ())]

    def _open_menu(self) -> None:
        window = self.parentWidget() or self
        menu = Menu(self)
        for scene, _ in self._halted:
            branch = menu
            if len(self._halted) > 1:
                branch = menu.branch(scene_title(self._controller.present, scene.id))
            add_scene_actions(branch, window, self._controller, scene)
        if self._controller.present.halted:
            menu.add("Why the game is halted…", partial(ask_reason, window, self._controller))
        menu.add("Safety notes…", lambda: open_safety(window, self._controller, self._those_halted()))
        menu.open_under(on_screen(self.more))
