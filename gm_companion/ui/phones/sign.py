"""In the status line while Phones is on: the latest call from a phone, and how many phones there are."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from gm_companion.features.canon.secrecy import gives_away, in_sight
from gm_companion.rules.text import counted, listed
from gm_companion.ui.on_demand import open_phones
from gm_companion.ui.phones.switch import PhoneSwitch
from gm_companion.ui.shell.status_line import PASSING, StatusLine
from gm_companion.ui.widgets.basics import Elided, button, compact, literal, set_tip, set_tone

if TYPE_CHECKING:
    from gm_companion.phones.calls import Taken

LONGEST_NAME = 14


class PhonesSign(QObject):
    """A call is told here and never under the bar, where the GM may be about to take an offer."""

    def __init__(self, switch: PhoneSwitch, status: StatusLine) -> None:
        super().__init__(status)
        self._switch = switch
        self._status = status
        self._controller = switch.controller
        self._called_at = 0
        self.call = Elided(role="heading")
        self.count = compact(button("", lambda: open_phones(status.window(), switch)))
        self.count.setAccessibleName("Phones")
        status.add_to_foot(self.call, stretch=2)
        status.add_to_foot(self.count)
        switch.changed.connect(self._refresh)
        switch.called.connect(self._tell)
        self._controller.secrecy_changed.connect(self._forget_call)
        self._refresh()

    def _refresh(self) -> None:
        switch = self._switch
        if self._controller.session.timeline.real() - self._called_at > PASSING:
            self._forget_call()
        self._status.keep_saying(switch.trouble)
        self.count.setVisible(bool(switch.address or switch.trouble))
        if switch.is_serving:
            self._show_count()
        else:
            self.count.setText("✖ Phones are off…")
            set_tone(self.count, "danger")
            set_tip(self.count, switch.trouble)

    def _show_count(self) -> None:
        referees = self._switch.links.referees
        connected = sum(map(self._switch.is_connected, referees))
        quiet = [link.name for link in referees if self._switch.is_quiet(link)]
        text = f"Phones: {connected} of {len(referees)}"
        tip = f"{counted(connected, 'referee')} connected. Click for the Phones panel."
        if quiet:
            who = quiet[0][:LONGEST_NAME] if len(quiet) == 1 else len(quiet)
            text = f"▲ {text} · {who} not heard"
            tip = f"Not heard for a while: {listed(quiet)}. {tip}"
        self.count.setText(literal(text))
        set_tone(self.count, "warning" if quiet else "")
        set_tip(self.count, tip)

    def _tell(self, taken: "Taken") -> None:
        self._show_count()
        if not taken.outcome and not taken.in_tray:  # Its referee has been told, and is putting it right.
            return
        moment = self._controller.present.moment
        self._called_at = self._controller.session.timeline.real()
        self.call.show()
        self.call.say(f"{moment.watch(moment.at, seconds=True)}  {taken.request.phone}'s phone: {self._words(taken)}")
        set_tone(self.call, "warning" if taken.in_tray else "")

    def _words(self, taken: "Taken") -> str:
        if not taken.outcome:
            return "a call was not recorded, and waits in the tray."
        session = self._controller.session
        if session.secrets_hidden:
            are_in_sight = all(in_sight(session.campaign, who) for who in taken.outcome.concerns)
            if not taken.outcome.concerns or not are_in_sight or gives_away(session.campaign, taken.outcome.reply):
                return "a call was recorded."
        return taken.outcome.reply

    def _forget_call(self) -> None:
        self.call.say("")
        self.call.hide()
