"""What can be done with the characters who are chosen in the cast's list."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from gm_companion.campaign.records import Anyone, plays
from gm_companion.features.cast.catalogue_commands import template
from gm_companion.features.cast.commands import clone, remove
from gm_companion.features.chronicle.commands import why
from gm_companion.rules.lace.sheet import Sheet
from gm_companion.ui.controller import Controller
from gm_companion.ui.dialogs.merging import open_merge
from gm_companion.ui.widgets.popups import Menu


def cast_menu(page: QWidget, controller: Controller, people: Sequence[Anyone]) -> Menu:
    menu = Menu(page)
    submit = controller.submit
    if len(people) > 1:
        menu.add(f"Remove these {len(people)}", partial(submit, remove.request(list(people))))
    elif people:
        who = people[0]
        menu.caption(f"{who.number} {who.name}")
        menu.add("Copy, unwounded", partial(submit, clone.request(who)))
        menu.add("Keep as a template", partial(submit, template.request(who)))
        if plays(who, Sheet):
            menu.add("Merge with someone else…", partial(open_merge, controller, who, page))
        menu.add("Why? Their story", partial(submit, why.request(who)))
        menu.add("Remove", partial(submit, remove.request([who])))
    return menu
