"""When the rules or the paperwork are in the way"""

from gm_companion.language.call import Call
from gm_companion.language.command import command
from gm_companion.language.grammar import Prefix


@command("overrule", Prefix(), example="overrule bind 17")
def overrule(call: Call) -> str:
    """Run a command that the rules refuse. The Chronicle records what was overruled."""
    call.overruling = True
    return ""


@command("provisional", Prefix(), example="provisional 23 3b -4")
def provisional(call: Call) -> str:
    """Record a call about someone who isn't in the cast yet, by adding them as an ordinary Human. Complete their sheet
    later with `set`."""
    call.provisional = True
    return ""
