"""What can be done with whoever is chosen. It offers only what applies to them."""

from functools import partial

from gm_companion.campaign.queries.catalogue import catalogue_of
from gm_companion.campaign.queries.crew import is_npc
from gm_companion.campaign.queries.doubts import in_doubt
from gm_companion.campaign.queries.outlook import ability_words
from gm_companion.campaign.records import Anyone, Character
from gm_companion.features.cast.commands import set_keys
from gm_companion.features.chronicle.commands import why
from gm_companion.features.crew.commands import respawn
from gm_companion.features.field.ability_commands import burn, rest, restore, spend, stop, use
from gm_companion.features.field.casualties import places_in_use
from gm_companion.features.field.wound_commands import dead, dying, heal, place, spare
from gm_companion.language.request import Request, as_typed
from gm_companion.rules.lace.first_aid import methods
from gm_companion.rules.lace.sheet import Ability
from gm_companion.ui.dialogs.afflict import open_afflict_form
from gm_companion.ui.dialogs.merging import open_merge
from gm_companion.ui.dialogs.prompt import Prompt
from gm_companion.ui.dialogs.safety import open_safety
from gm_companion.ui.tabs.field.scene_menus import add_moves
from gm_companion.ui.tabs.field.sender import Sender
from gm_companion.ui.widgets.inputs import as_is
from gm_companion.ui.widgets.popups import Menu

POOLS = ("fatigue", "drive")
_BURNING_GIVES = {3: "1 HP", 2: "1 Fatigue", 1: "1 Drive"}


def open_person_menu(sender: Sender, people: list[Character]) -> None:
    menu = sender.menu()
    if len(people) == 1:
        sender.offer(menu, "Why? Their story", why.request(people[0]))
        _add_open_questions(sender, menu, people[0])
        menu.addSeparator()
        _add_abilities(sender, menu, people[0])
        _add_ties(sender, menu, people[0])
    _add_upkeep(sender, menu, people)
    menu.addSeparator()
    add_moves(sender, menu, people)
    menu.add("Afflict: a poison, curse or spell…", partial(open_afflict_form, sender.controller, people, sender.page))
    menu.add("Where they lie…", partial(_ask_place, sender, people))
    _add_availability(sender, menu, people)
    menu.add("The player's safety note…", partial(open_safety, sender.page, sender.controller, people))
    menu.addSeparator()
    _add_fates(sender, menu, people)
    menu.open_under(sender.place)


def _add_open_questions(sender: Sender, menu: Menu, who: Character) -> None:
    if who.id in in_doubt(sender.present.campaign):
        menu.add("Settle the doubt", partial(sender.controller.show_doubt, who.id))
    if who.provisional:
        menu.add("This is really…", partial(open_merge, sender.controller, who, sender.page))


def _add_abilities(sender: Sender, menu: Menu, who: Character) -> None:
    catalogue = catalogue_of(sender.present.campaign)
    abilities = catalogue.usable(who.sheet)
    if not abilities:
        return
    plain = menu.branch("Use an Ability")
    pushed = menu.branch("Use one, with a push")
    pushed.caption("1 Drive to hurry work, or 1 Fatigue to skip a cooldown")
    for pushes, branch in enumerate((plain, pushed)):
        for ability in abilities:
            words = ability_words(ability)
            if catalogue.lasts(ability):
                branch.add(f"{words}…", partial(_ask_target, sender, who, ability, pushes))
            else:
                sender.offer_dated(branch, words, partial(use.request, who, ability, None, pushes))


def _ask_target(sender: Sender, who: Character, ability: Ability, pushes: int) -> None:
    at = sender.when.instant(sender.now)
    sender.when.reset()

    def request(target: Character | str) -> Request:
        targets = as_typed(f"on {target}") if isinstance(target, str) else [target]
        return use.request(who, ability, targets, pushes, at)

    others = [(f"{each.number} {each.name}", each) for each in sender.present.campaign.cast if each.id != who.id]
    fields = {"On": [("themselves", who), *others]}
    Prompt(sender.page, sender.controller, f"{who.name} uses {ability.name}", fields, request)


def _add_ties(sender: Sender, menu: Menu, who: Character) -> None:
    condition = sender.present.condition(who.id)
    for tie in who.sheet.ties:
        if gift := _BURNING_GIVES.get(condition.tie_level(tie)):
            kind = "Antipathy" if tie.antipathy else "Tie"
            words = f"Burn {kind}: {tie.name}, for {gift}"
            sender.offer_dated(menu, words, partial(burn.request, who, tie, None))


def _add_upkeep(sender: Sender, menu: Menu, people: list[Character]) -> None:
    conditions = [sender.present.condition(who.id) for who in people]
    if any(who.task or who.resting_since is not None for who in conditions):
        sender.offer_dated(menu, "Stop work or rest", partial(stop.request, people))
    if any(who.status == "standing" and who.resting_since is None for who in conditions):
        sender.offer_dated(menu, "Rest", partial(rest.request, people))
    if any(who.hp < who.sheet.max_hp for who in conditions):
        sender.offer_dated(menu, "Heal 1 HP", partial(heal.request, people, 1, None))
    pools = menu.branch("Fatigue and Drive")
    for pool in POOLS:
        sender.offer(pools, f"Spend 1 {pool.title()}", spend.request(people, pool))
        sender.offer(pools, f"Give 1 {pool.title()}", restore.request(people, pool))


def _add_availability(sender: Sender, menu: Menu, people: list[Character]) -> None:
    medics: list[Anyone] = [who for who in people if methods(who.sheet, False) or methods(who.sheet, True)]
    if any(who.available for who in medics):
        sender.offer(menu, "Unavailable as a medic", set_keys.request(medics, {"available": False}))
    elif medics:
        sender.offer(menu, "Available as a medic again", set_keys.request(medics, {"available": True}))


def _ask_place(sender: Sender, people: list[Character]) -> None:
    fields = {"Place": as_is([*places_in_use(sender.present), ""])}
    Prompt(sender.page, sender.controller, "Where they lie", fields, partial(place.request, people))


def _add_fates(sender: Sender, menu: Menu, people: list[Character]) -> None:
    statuses = {sender.present.condition(who.id).status for who in people}
    if statuses & {"standing", "down"}:
        sender.offer_dated(menu, "Dying, with no details", partial(dying.request, people))
    if statuses & {"dying", "death-due", "dead"}:
        sender.offer(menu, "Spare: they live, with at least 1 HP", spare.request(people))
    if all(is_npc(who) and not who.provisional for who in people):
        sender.offer_dated(menu, "Respawn: back fresh", partial(respawn.request, people))
    if statuses != {"dead"}:
        sender.offer(menu, "Rule dead", dead.request(people))
