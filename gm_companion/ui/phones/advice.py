"""What the Phones panel says when it isn't showing a code."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QScrollArea, QWidget

from gm_companion.ui.widgets.basics import STRETCH, column, label, scrolling

_ADVICE = {
    "To connect a phone": (
        "Turn on this laptop's hotspot, or join a pocket router, and put the phone on the same Wi-Fi.",
        "Choose that network above, and turn Phones on.",
        "Add the referee, and show them their code. Their camera opens it.",
    ),
    "If a phone can't connect": (
        "Android leaves a Wi-Fi that has no internet. Answer “stay connected”, or turn mobile data off.",
        "Let GM Companion through this laptop's firewall. Windows often counts a new Wi-Fi as a public network.",
        "Turn off any VPN, on the phone and on the laptop.",
        "A guest or venue Wi-Fi may keep devices apart. Use your own hotspot or router.",
        "If the browser warns that the site isn't secure, go on. The link begins http, not https.",
        "After a change of network or port, every phone must scan its code again.",
    ),
}


def advice() -> QScrollArea:
    lines = []
    for heading, points in _ADVICE.items():
        lines.append(label(heading, role="heading"))
        lines += [label(f"• {point}", wrap=True) for point in points]
    page = QWidget()
    page.setLayout(column(*lines, STRETCH, spacing=4))
    area = scrolling(page)
    area.setAccessibleName("Advice")
    area.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # So that the arrow keys can scroll it.
    return area
