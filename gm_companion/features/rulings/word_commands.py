"""The campaign's own words"""

from gm_companion.campaign.state import Campaign
from gm_companion.campaign.subjects import Subject
from gm_companion.campaign.tables.own_words import A_PLACE, OwnWord
from gm_companion.language.call import Call
from gm_companion.language.command import command
from gm_companion.language.english.people import cast_of
from gm_companion.language.english.phrases import sentence_of
from gm_companion.language.english.tokens import key_of, tokens_of
from gm_companion.language.english.vocabulary import is_everyday, vocabulary
from gm_companion.language.grammar import Argument, Reading
from gm_companion.language.kinds.arguments import Text, tidy
from gm_companion.language.words import as_word
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import plain


class Phrase(Argument):
    """One word, or several in quotes."""

    name = "WORD"

    def read(self, reading: Reading) -> str:
        return self.accept(reading, reading.words.take()[0].text)

    def accept(self, reading: Reading, value: str) -> str:
        return tidy(value, "A word")

    def spell(self, reading: Reading, value: str) -> str:
        return as_word(value)


def own_words(campaign: Campaign) -> list[OwnWord]:
    return sorted(campaign.tables["words"].values(), key=lambda own: plain(own.name))


def _called(campaign: Campaign, phrase: str) -> list[OwnWord]:
    return [own for own in own_words(campaign) if key_of(own.name) == key_of(phrase)]


@command("word", Phrase(), Text("MEANING"), example="word stinger a double")
def word(call: Call, phrase: str, means: str) -> str:
    """Add a word for radio calls. It stands for words that are known already, or for a character's name or number. If
    MEANING is `place`, it is the name of a place."""
    means = tidy(means, "A meaning")
    _require_free(call, phrase)
    call.drop(*_called(call.campaign, phrase))
    if plain(means) in (A_PLACE, f"a {A_PLACE}"):
        call.put(OwnWord(call.new_id(), phrase, A_PLACE))
        return f"In a call, “{phrase}” is a place."
    _require_known(call, means)
    call.put(OwnWord(call.new_id(), phrase, means))
    return f"In a call, “{phrase}” means “{means}”."


def _require_free(call: Call, phrase: str) -> None:
    key = key_of(phrase)
    if not key or not key[0][0].isalpha():
        raise Refusal(f"“{phrase}” can't be a word of your own, which starts with a letter.")
    if key in vocabulary().meanings or is_everyday(phrase):
        raise Refusal(f"“{phrase}” has a meaning in calls already.")
    if key in cast_of(call.campaign).names.meanings:
        raise Refusal(f"“{phrase}” is the name of a character or a player.")


def _require_known(call: Call, means: str) -> None:
    tokens = tokens_of(means)
    for own in own_words(call.campaign):
        if own.means != A_PLACE and f" {' '.join(key_of(own.name))} " in f" {' '.join(key_of(means))} ":
            raise Refusal(f"“{own.name}” is a word of your own too. Say what that means instead: {own.means}.")
    sentence = sentence_of(call, tokens)
    for at, token in enumerate(sentence.tokens):
        if sentence.has(at, "NEW_WORD"):
            raise Refusal(f"“{token.raw}” is not a word of a call, or a name in the cast.")


@command("unword", Phrase(), example="unword stinger")
def unword(call: Call, phrase: str) -> str:
    """Remove a word of the campaign's own."""
    found = _called(call.campaign, phrase)
    if not found:
        raise Refusal(f"“{phrase}” is not one of this campaign's words.")
    call.drop(*found)
    return f"“{found[0].name}” means nothing in a call now."


@command("show words", about=Subject.RULES)
def show_words(call: Call) -> str:
    """The campaign's own words."""
    words = own_words(call.campaign)
    said = "\n".join(f"{own.name}: {own.means}" for own in words) or "This campaign has no words of its own."
    data = [{"word": own.name, "means": own.means} for own in words]
    return call.answer(said, {"words": data, "query": "words"})
