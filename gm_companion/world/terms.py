"""A set of words that can be asked who owns one: by the whole word, by its start, or with a slip in it."""

from collections.abc import Iterable, Sequence

from gm_companion.rules.text import places_within

_SLIP_IN_PREFIX = 7  # Letters that a word needs, to count as the mistyped start of a term.
_TWO_SLIPS = 11  # And to count with two slips in it.
_FEW = 60  # Owners, whose own terms it is quicker to read than everyone's.


class Terms:
    """Terms, each with the numbers of its owners: whatever it belongs to."""

    def __init__(self) -> None:
        self._owners: dict[str, list[int]] = {}
        self._by_initial: dict[str, list[str]] = {}
        self._by_length: dict[int, list[str]] = {}
        self._by_middle: dict[str, list[str]] = {}  # By the third and fourth letters.
        self._joined: dict[int, str] = {}  # Each owner's terms, with a space before each.

    def add(self, number: int, terms: Iterable[str]) -> None:
        distinct = set(terms)
        self._joined[number] = " " + " ".join(distinct)
        for term in distinct:
            if term in self._owners:
                self._owners[term].append(number)
            elif term:
                self._owners[term] = [number]
                self._by_initial.setdefault(term[0], []).append(term)
                self._by_length.setdefault(len(term), []).append(term)
                self._by_middle.setdefault(term[2:4], []).append(term)

    def exactly(self, word: str) -> set[int]:
        return set(self._owners.get(word, ()))

    def starting(self, word: str) -> set[int]:
        alike = self._by_initial.get(word[:1], ())
        return self._owning([term for term in alike if term.startswith(word)])

    def all_of(self, words: Sequence[str], slips_from: int = 0) -> set[int]:
        """Owners of a term that starts with each word, or that it mistypes if it has `slips_from` letters."""
        found: set[int] | None = None
        for word in sorted(set(words), key=len, reverse=True):  # The longest is likely the rarest.
            if found is None:
                found = self._among_all(word, slips_from)
            elif len(found) <= _FEW:
                found &= self._among_few(found, word, slips_from)
            else:
                found &= self._among_all(word, slips_from)
            if not found:
                break
        return found or set()

    def _among_all(self, word: str, slips_from: int) -> set[int]:
        owners = self.starting(word)
        if slips_from:
            owners |= self.slipped(word, slips_from)
        return owners

    def _among_few(self, few: set[int], word: str, slips_from: int) -> set[int]:
        owners = {number for number in few if f" {word}" in self._joined[number]}
        if slips_from and len(owners) < len(few):
            their_terms = "".join(self._joined[number] for number in few).split()
            owners |= self.slipped(word, slips_from, their_terms)
        return owners

    def slipped(self, word: str, shortest: int, among: Sequence[str] = ()) -> set[int]:
        """Owners of a term that `word` mistypes, or that it has begun to."""
        size = len(word)
        if size < shortest or any(map(str.isdigit, word)):
            return set()
        slips = 2 if size >= _TWO_SLIPS else 1
        terms = among or self._about_as_long(size, slips)
        near = places_within(slips, word, terms)
        if not near and size >= _SLIP_IN_PREFIX:
            terms = [term for term in among or self._starting_alike(word) if len(term) > size]
            near = places_within(1, word, [term[:size] for term in terms])
        return self._owning([terms[place] for place in near])

    def _about_as_long(self, size: int, slips: int) -> list[str]:
        terms: list[str] = []
        for length in range(size - slips, size + slips + 1):
            terms += self._by_length.get(length, ())
        return terms

    def _starting_alike(self, word: str) -> list[str]:
        """One slip leaves the first letter alone, or else all from the third on."""
        return self._by_initial.get(word[0], []) + self._by_middle.get(word[2:4], [])

    def _owning(self, terms: Iterable[str]) -> set[int]:
        return set().union(*(self._owners[term] for term in terms))
