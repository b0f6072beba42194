"""The referee's crib: one game's rules in our own words, with this campaign's house rules written into them."""

from gm_companion.campaign.records import GAMES
from gm_companion.games.markup import Markup, beside, bold, heading, joined, masthead, paragraph, quiet, table, text
from gm_companion.printing.lace import severities
from gm_companion.printing.tabletop import damage_span, effect, signed
from gm_companion.rules.blades import tables as blades
from gm_companion.rules.house import BY_GAME, HouseRules
from gm_companion.rules.lace.abilities import REST, RESTED_FATIGUE
from gm_companion.rules.lace.rapier import DESPERATE_SECONDS
from gm_companion.rules.lace.sheet import RACES, Sheet
from gm_companion.rules.lace.weapons import SKILL_LEVELS, WEAPONS
from gm_companion.rules.lace.wounds import GRADE_NAMES, IGNORE_SECONDS, SHOCK_SECONDS
from gm_companion.rules.money import COINS, in_silver
from gm_companion.rules.stunts.sheet import scale_of
from gm_companion.rules.stunts.tables import RANKS
from gm_companion.rules.text import counted
from gm_companion.rules.time_grades import TIME_GRADES, spoken


def crib(game: str, campaign: str, rules: HouseRules) -> Markup:
    title = next(each.title for each in GAMES if each.word == game)
    changed = [
        text(bold(rule.title), " ", rule.choices.get(value, value))
        for rule in BY_GAME[title]
        if (value := rule.value(rules)) != rule.value(HouseRules())
    ]
    return text(
        masthead("Referee's crib", [joined([title, campaign])], "", 20),
        {"lace": _lace, "blades": _blades, "stunts": _stunts}[game](rules),
        _points("House rules", joined(changed) or "All are at their defaults."),
    )


def _points(title: str, *points: object, above: int = 9) -> Markup:
    return text(heading(title, above), *(paragraph(point, above=2) for point in points))


def _lace(rules: HouseRules) -> Markup:
    shock, bleed = spoken(SHOCK_SECONDS), spoken(rules.bleed)
    wounds = [
        (bold("Critical"), "maximum HP", f"HP to 0. Body: death is due. Limb: lost; cauterise within {bleed}."),
        (
            bold("Grave"),
            "twice Wound Level",
            f"Limb: useless until dawn. Body: knocked out {shock}, then half speed until dawn."
            f" 1 Drive ignores the limb or the slowness for {spoken(IGNORE_SECONDS)}.",
        ),
        (bold("Serious"), "Wound Level", f"Disabled (body: knocked out) for {shock}, or until healed, or for 1 Drive."),
        (bold("Light"), "anything less", "Only the HP."),
    ]
    death = {
        "permanent": "when a window shuts, and healing every wound still open couldn't lift HP above 0",
        "ten-minutes": "ten minutes after HP reaches 0",
        "last-window": "when the last window shuts, if HP is still 0 or less",
    }[rules.death]
    left = text(
        _points(
            "First aid and death",
            text(
                "Each wound has its own window of ",
                bold(spoken(rules.window)),
                ". Treatment must ",
                bold(rules.treatment),
                " inside it.",
            ),
            "A wound is bound once, for 1 HP. Heal Light Wounds takes Singles only. A Critical can't be bound:"
            " cauterising stops the bleed and gives 1 HP.",
            text(
                bold("Dying"),
                " is 0 HP or less, or bleeding. ",
                bold("Death is due"),
                f" when a bleed of {bleed} runs out, or {death}.",
            ),
            above=0,
        ),
        _points(
            "Fatigue, Drive and Ties",
            f"Fatigue can't exceed present HP. Sitting for {spoken(REST // 1000)} gives 1, up to {RESTED_FATIGUE}.",
            "Burning a Tie: 3 to 2 gives 1 HP, 2 to 1 gives 1 Fatigue, 1 to 0 gives 1 Drive. The dying may burn.",
        ),
    )
    right = text(
        _points(
            "Abilities",
            "Work takes its Time Grade. Each Drive spent at the start makes it a grade quicker, up to"
            f" {counted(rules.pushes, 'grade')}.",
            "A Reaction is instant, and its grade is the wait before any other. 1 Fatigue skips the wait.",
            quiet(joined((grade.name for grade in TIME_GRADES[:17]), " ‹ ")),
            above=0,
        ),
        _points(
            "Rapiers",
            "A touch is a Single, plus 1 for each Technique spent. Against a rapier, 1 Technique parries."
            f" Desperate Measures: {spoken(DESPERATE_SECONDS)} undisturbed gives 1 back, once a combat."
            + " 1 Technique may pay for a Dodge during a wait."
            * (rules.dodge_technique == "on"),
        ),
    )
    stock = []
    for sheet in map(Sheet, RACES):
        calls = dict(severities(sheet.max_hp, sheet.serious_from))
        stock.append(
            (
                sheet.race.title(),
                sheet.max_hp,
                sheet.serious_from,
                *(calls.get(kind, "–") for kind in ("Light", "Serious", "Grave", "Critical")),
            )
        )
    weapons = [
        (weapon.name, *weapon.grades, " or ".join(f"1 {pool.title()}" for pool in weapon.untrained) or "no damage")
        for weapon in WEAPONS
    ]
    coins = (text(coin.name, " ", bold(f"{coin.worth(rules.gold_rate):,}")) for coin in COINS[1:])
    return text(
        heading("Wounds: take the worst that fits", 8),
        table({"Wound": 10, "A call of at least": 20, "Besides the HP lost": 70}, wounds, 1),
        beside(left, right),
        heading("Stock characters", 9),
        table(
            {"Race": 14, "HP": 7, "Wound Level": 13, "Light": 12, "Serious": 20, "Grave": 16, "Critical": 18},
            stock,
            1,
            1,
        ),
        heading("Damage by skill level", 9),
        table(
            {"Weapon": 18, **{str(level): 5 for level in SKILL_LEVELS}, "Untrained: a Single for": 27}, weapons, 1, 1
        ),
        paragraph(quiet(joined(f"{n} {name}" for n, name in enumerate(GRADE_NAMES[:8], 1)))),
        _points(
            "Coins, in farthings", text(joined(coins), quiet(f"  (A Piece of Eight is {in_silver(rules.gold_rate)}.)"))
        ),
    )


def _blades(rules: HouseRules) -> Markup:
    track = [(bold(w.name), damage_span(w), n, effect(w)) for w, n in zip(blades.WOUND_TRACK, rules.boxes, strict=True)]
    armours = [(armour.name, armour.stops, signed(armour.skill)) for armour in blades.ARMOURS]
    least = blades.STRIKE_COST + 1
    return text(
        _points("The ladder", joined(text(word, " ", bold(signed(value))) for word, value in blades.LADDER.items())),
        _points(
            "A round",
            "Each side rolls 4dF and adds skill, stored bonus, wounds, armour and stance. The winner's margin"
            " replaces the"
            f" stored bonus, and a tie {rules.tie} it. The larger side has +1 for each extra fighter.",
            "All-out is +1, but a loss or tie is 2 worse. Defensive is −1, and a loss is 2 smaller."
            + " The shorter weapon has −1 a step of length, except at close quarters." * (rules.reach == "on"),
        ),
        _points(
            f"Spending a bonus of {least} or more",
            text(
                bold("Strike. "),
                f"The damage is the bonus less {blades.STRIKE_COST}, less what the target's gear stops.",
            ),
            text(bold("Subdue. "), "If a strike would put them out, they take half of it, at most 4, and yield."),
            text(
                bold("Special effect. "),
                f"Add the damage to an opposed Dexterity or Strength roll: disarm {signed(blades.DISARM)},"
                f" fine called shot {signed(blades.CALLED_SHOT)}. A tie fails."
                " The disarmed fight with Brawling, which is Poor unless given.",
            ),
        ),
        _points(
            "Escapes and ground",
            "The loser may wipe the bonus or the strike by losing a weapon or shield, or by falling prone"
            f" ({signed(blades.PRONE)}"
            " until they rise). A Fudge point wipes a bonus, or makes one wound a level lighter.",
            "Pressing costs 1 of the bonus a metre. Retreating takes 1 off it for each full 2 metres.",
        ),
        beside(
            text(
                heading("Wounds", 0),
                table({"Wound": 36, "Damage": 20, "Boxes": 16, "Effect": 28}, track, centred=1),
                paragraph(
                    "Only the worst counts." if rules.wound_penalty == "worst" else "The penalties add up.",
                    " A full level passes a wound up.",
                ),
            ),
            text(
                heading("Armour", 0),
                table({"Armour": 56, "Stops": 22, "Skill": 22}, armours, centred=1),
                paragraph(
                    f"Helmet, gloves and boots stop {blades.EXTRAS_STOP} in all. A skilled off-hand stops"
                    f" {blades.OFF_HAND_STOPS},"
                    f" or {blades.EXPERT_OFF_HAND_STOPS} from {rules.offhand_expert.title()}; 1 less if improvised."
                ),
            ),
        ),
        _points(
            "Missiles and surprise",
            "The whole margin is damage, less armour, and nothing is stored. A still target is Good; a moving"
            " one rolls Dexterity.",
            joined(
                [
                    *(text(name, " ", bold(signed(n))) for name, n in blades.RANGES.items()),
                    text("Aimed shot ", bold(signed(blades.AIMED_SHOT))),
                ]
            ),
        ),
    )


def _stunts(rules: HouseRules) -> Markup:
    scale = scale_of(rules)
    basic, special = (ranks * scale.rank for ranks in rules.margins)
    light, heavy = (signed(-ranks * scale.rank) for ranks in rules.margin_penalties)
    margins = [
        (bold("Basic"), f"up to {basic}", f"{light} until healed"),
        (bold("Special"), f"up to {special}", f"{heavy} until healed"),
        (bold("Exceptional"), "more", "out of the conflict"),
    ]
    return text(
        _points(
            f"The {scale.name.lower()} scale",
            joined(text(name, " ", bold(scale.value(n))) for name, n in RANKS.items()),
        ),
        _points(
            "A round",
            f"Each side has the contested Trait ({scale.average} if they lack it), plus gear, stunts and wounds."
            f" Roll {scale.dice}"
            " once, and add it to the first side. Gear counts only if the conflict is physical, and social wounds"
            " only if it is social. A band of mooks is one combatant.",
        ),
        _points(
            "Stunts",
            f"Describe how another Trait helps, and add what it has over {scale.average}. A round allows one"
            " Trait of your own,"
            " one item's and one of the terrain's. Each works once a conflict, and is spent whatever the roll.",
        ),
        _points(
            "Exploiting a weakness",
            f"In place of your own stunt, name a Trait of theirs, and add what it lacks of {scale.average}."
            " If it turns out to be a strength, they get its bonus for nothing.",
        ),
        heading("Margins", 9),
        table({"Success": 22, "Margin": 22, "The loser is": 56}, margins),
        paragraph(quiet("The game's text has no such table: this one is the app's, and a house rule. Wounds add up.")),
    )
