"""Coming back, and practice"""

from gm_companion.language.arguments import Number
from gm_companion.language.call import Call
from gm_companion.language.command import command
from gm_companion.language.effects import Pace
from gm_companion.language.when import When
from gm_companion.rules.refusal import Refusal

FASTEST = 60


@command("show meanwhile", When())
def show_meanwhile(call: Call, since: int | None = None) -> str:
    """What has fallen due, in order, since the last entry, or since a later time. To take a gap out of play time, use
    halt with both its times."""
    from gm_companion.features.clock.meanwhile import fell_data, fell_due, fell_line

    entered = [line.at for line in call.history.shown[-1:]] or [fact.at for fact in call.campaign.facts.values()]
    since = max([*entered, since or 0]) or call.now
    fell = fell_due(call.present, since)
    nothing = f"Nothing has fallen due since {call.present.moment.watch(since)}."
    text = "\n".join(fell_line(call.present, each) for each in fell) or nothing
    return call.answer(text, {"fell": [fell_data(call.present, each) for each in fell]})


@command("speed", Number("N", 1, FASTEST), example="speed 5")
def speed(call: Call, times: int) -> str:
    """Run the clock N times as fast, until the campaign is closed. Only in a practice campaign, such as the sample."""
    if not call.campaign.title.practice:
        raise Refusal("A real campaign keeps real time. To rehearse, choose Play, then Practise the sample battle.")
    call.effect = Pace(times)
    return "The clock runs at its true speed." if times == 1 else f"The clock runs {times} times as fast."
