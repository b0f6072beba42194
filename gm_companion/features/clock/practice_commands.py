"""Coming back, and practice"""

from gm_companion.features.clock.meanwhile import fell_data, fell_due, fell_line
from gm_companion.language.call import Call
from gm_companion.language.command import command
from gm_companion.language.effects import Pace
from gm_companion.language.kinds.arguments import Number
from gm_companion.language.kinds.when import When
from gm_companion.rules.refusal import Refusal

FASTEST = 60


@command("show meanwhile", When())
def show_meanwhile(call: Call, since: int | None = None) -> str:
    """List what has fallen due since the last entry, or since WHEN. If play had really stopped, use `halt` with both
    its times to take the gap out."""
    since = max(_last_entered(call), since or 0) or call.now
    fell = fell_due(call.present, since)
    nothing = f"Nothing has fallen due since {call.present.moment.watch(since)}."
    text = "\n".join(fell_line(call.present, each) for each in fell) or nothing
    return call.answer(text, {"fell": [fell_data(call.present, each) for each in fell]})


def _last_entered(call: Call) -> int:
    """When the last entry was made; for a campaign without its history, the last fact. 0 if there is neither."""
    if call.history.shown:
        return call.history.shown[-1].at
    return max((fact.at for fact in call.campaign.facts.values()), default=0)


@command("speed", Number("N", 1, FASTEST), example="speed 5")
def speed(call: Call, times: int) -> str:
    """Run the clock N times as fast, until the campaign is closed. Only in a practice campaign, such as the sample."""
    if not call.campaign.title.practice:
        raise Refusal("A real campaign keeps real time. To rehearse, choose Play, then Practise the sample battle.")
    call.effect = Pace(times)
    if times == 1:
        return "The clock runs at its true speed."
    return f"The clock runs {times} times as fast."
