"""What every kind of argument has in common."""

from collections.abc import Iterable
from typing import Any

from gm_companion.language.call import Call
from gm_companion.language.request import AsTyped
from gm_companion.language.words import Word, Words, require_text, split
from gm_companion.rules.refusal import Offer, Refusal

# Flags and options may stand anywhere, so they are picked out first; WHEN is then last of what is left.
FLAG, WHEN, CLAUSE, IN_ORDER = range(4)

_EMPTY_BOX = "Something is missing: fill in the empty box, and try again."
# What a form says of a box left empty, by the first word of its argument's name.
_HOW_TO_GIVE = {
    "WHO": "Choose someone first.",
    "NAME": "Enter a name first.",
    "SUM": "Enter a sum first, such as 3 marks 4 pennies.",
    "DURATION": "Enter a length of time first, such as 10m.",
    "TEXT": "Type something first.",
    "OBJECT": "Say whom or what it is to, first.",
    "ABILITY": "Choose an Ability first.",
    "TRAIT": "Name a Trait first.",
    "WORD": "Enter the word first.",
    "MEANING": "Say what the word means, first.",
    "FILE": "Choose a file first.",
}


class Reading:
    """One pass over a command's words."""

    def __init__(self, call: Call, words: Words) -> None:
        self.call = call
        self.words = words
        self.found: list[Any] = []  # Values read in order so far: an Ability belongs to the WHO before it.
        self.wanted: list[Argument] = []  # What could have come next when the words ran out.
        self.typing = ""  # For completion: the word begun, by which a long list of suggestions can be cut.
        self.flags: list[Word] = []  # Those that have been picked out.
        self.needed = 0  # Words that later arguments can't do without.


class Missing(Refusal):
    """The line is right so far, but unfinished."""

    def __init__(self, argument: "Argument", *, in_a_form: bool = False) -> None:
        """Someone at a form has never seen the argument's name, and is told what to do instead."""
        message = f"{argument.name} is missing."
        if in_a_form:
            message = _HOW_TO_GIVE.get(argument.name.partition(" ")[0], _EMPTY_BOX)
        super().__init__(message)
        self.argument = argument


class Mendable(Refusal):
    """What was typed into one value's box was refused. The line of each of the `mends` is other text for that box."""

    def __init__(self, message: str, typed: AsTyped, mends: list[Offer]) -> None:
        super().__init__(message)
        self.typed = typed
        self.mends = mends


class Argument:
    """One value of a command. It is `read` from typed words or `accept`ed from a request, and can be `spell`ed."""

    name = ""
    stage = IN_ORDER
    optional = False
    takes_any_text = False

    def read(self, reading: Reading) -> Any:
        """Take its words. An IN_ORDER argument is asked only if there are some."""
        raise NotImplementedError

    def resolve(self, reading: Reading, value: Any) -> Any:
        """The value, from what `read` gave, once the whole line is read: for one whose meaning depends on the rest."""
        return value

    def accept(self, reading: Reading, value: Any) -> Any:
        """Check a value that a request holds as strictly as `read` would, and give it as the campaign now has it."""
        raise NotImplementedError

    def spell(self, reading: Reading, value: Any) -> str:
        """The words that `read` would take for this value, for the Chronicle to show."""
        raise NotImplementedError

    def receive(self, reading: Reading, given: Any) -> Any:
        """The value for the handler, from whatever a request holds for this argument."""
        if isinstance(given, AsTyped):
            return self._read_alone(reading, given)
        if given is not None:
            return self.accept(reading, given)
        if not self.optional:
            raise Missing(self)
        return self.absent(reading)

    def absent(self, reading: Reading) -> Any:
        """The value of an optional argument that was left out."""
        return None

    def _read_alone(self, reading: Reading, typed: AsTyped) -> Any:
        text = typed.text
        require_text(text)
        alone = Reading(reading.call, Words(text, split(text, comments=False)))
        alone.found = reading.found
        if not alone.words:
            return self.receive(reading, None)
        try:
            value = self.read(alone)
        except Refusal as refusal:
            if mends := [offer for offer in refusal.offers if offer.replaces_the_line]:
                raise Mendable(refusal.message, typed, mends) from None
            refusal.offers = ()  # They would be of this one value, and no whole command.
            raise
        if alone.words:
            raise Refusal(f"“{alone.words.left[0].text}” doesn't belong in {self.name}.")
        return self.resolve(alone, value)

    def suggest(self, reading: Reading) -> Iterable[str]:
        return ()

    def readings(self, reading: Reading) -> list[Offer]:
        """How words that are left over might have been meant for this argument."""
        return []

    @property
    def usage(self) -> str:
        return f"[{self.name}]" if self.optional else self.name


class Wrapper(Argument):
    """Says where in the line another argument stands, and leaves its value to that one."""

    optional = True
    inner: Argument

    def resolve(self, reading: Reading, value: Any) -> Any:
        if value is None:
            return None
        return self.inner.resolve(reading, value)

    def receive(self, reading: Reading, given: Any) -> Any:
        is_blank = isinstance(given, AsTyped) and not given.text.strip()
        if given is None or is_blank:
            return super().receive(reading, None)
        return self.inner.receive(reading, given)


class Maybe(Wrapper):
    """None if the line ends first."""

    def __init__(self, inner: Argument) -> None:
        self.inner = inner
        self.name = inner.name
        self.takes_any_text = inner.takes_any_text

    def spell(self, reading: Reading, value: Any) -> str:
        return self.inner.spell(reading, value)

    def read(self, reading: Reading) -> Any:
        return self.inner.read(reading)

    def suggest(self, reading: Reading) -> Iterable[str]:
        return self.inner.suggest(reading)


class Prefix(Argument):
    """Marks a command that only changes how the one after it is run. Its handler gets the call alone."""

    name = "COMMAND"
