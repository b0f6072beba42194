"""At the top of the Phones panel: which network, on or off, and how things stand."""

from PySide6.QtWidgets import QWidget

from gm_companion.rules.refusal import Refusal
from gm_companion.ui.phones.networks import networks
from gm_companion.ui.phones.switch import READ_ONLY, PhoneSwitch
from gm_companion.ui.widgets.basics import button, column, label, row
from gm_companion.ui.widgets.excerpt import Excerpt
from gm_companion.ui.widgets.inputs import Pick

_SCAN_AGAIN = "every phone must scan its code again, and radio in any call that it still holds"


class NetworkRow(QWidget):
    def __init__(self, switch: PhoneSwitch) -> None:
        super().__init__()
        self._switch = switch
        self._refusal = ""
        self.choice = Pick("Network")
        self.on = button("Turn on", self._turn_on, tone="primary")
        self.new_port = button("Use another port", lambda: self._turn_on(port=0), tip=f"Then {_SCAN_AGAIN}.")
        self.off = button("Turn off", self._turn_off, tip="Calls wait on the phones until it is on again")
        self.state = Excerpt(2)
        top = row(label("Network"), self.choice, self.on, self.new_port, self.off)
        top.setStretch(1, 1)
        self.setLayout(column(top, self.state, spacing=2))
        self._list_networks()
        self.choice.choose(switch.address or switch.links.address)
        self.choice.wanted.connect(self._list_networks)
        self.choice.activated.connect(self._chosen)

    def refresh(self) -> None:
        switch = self._switch
        if switch.is_serving:
            self._refusal = ""
            self._list(switch.address)
        may_start = not switch.is_serving and not switch.controller.session.read_only
        self.choice.setEnabled(may_start)
        self.on.setEnabled(may_start)
        self.new_port.setVisible(bool(self._refusal))
        self.off.setEnabled(bool(switch.address or switch.trouble))
        self.off.setText("Leave off" if switch.trouble else "Turn off")
        self.state.say(*self._state())

    def _list(self, address: str) -> None:
        """It has come back by itself."""
        if self.choice.value != address:
            self._list_networks()
            self.choice.choose(address)

    def _state(self) -> tuple[str, str]:
        """The words and their tone."""
        switch = self._switch
        last = switch.links.address
        if switch.is_serving:
            return f"✔ Phones are on, at {switch.address}, port {switch.links.port}.", "good"
        if switch.controller.session.read_only:
            return f"✖ {READ_ONLY}", "danger"
        if self._refusal:
            return f"✖ {self._refusal}", "danger"
        if last and self.choice.value != last and not switch.address:
            return f"▲ Phones are off. They last used {last}: on another address, {_SCAN_AGAIN}.", "warning"
        if switch.trouble:
            return f"✖ {switch.trouble}", "danger"
        return "Phones are off. Choose the network that they will be on.", ""

    def _list_networks(self) -> None:
        self.choice.offer((str(network), network.address) for network in networks())

    def _chosen(self) -> None:
        self._refusal = ""
        self.refresh()

    def _turn_on(self, port: int | None = None) -> None:
        try:
            if not self.choice.value:
                raise Refusal("This laptop is on no network. Turn on its hotspot, or join a router.")
            self._switch.turn_on(self.choice.value, port)
        except Refusal as refusal:
            self._refusal = refusal.message
        self.refresh()

    def _turn_off(self) -> None:
        self._refusal = ""
        self._switch.turn_off()
