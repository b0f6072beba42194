"""The ways in which people mark something as for the GM only, here or in the notebook that they paste from."""

import re
from collections.abc import Iterator

MARK = "GM:"
FILLER = "\0"  # Stands in for each character of a comment while the other marks are looked for.

_GM = r"(?:[gｇ]\.?[mｍ]\.?|dm|game ?master)"
_STAFF = r"(?:ref(?:eree)?|crew|storyteller)"  # Words with everyday uses too, so they mark less readily.
_ONLY = r"(?:['’]?s['’]?)?[ -](?:eyes[ -])?only"
_KIND = rf"(?:{_ONLY}|(?:['’]?s['’]?)?[ -](?:notes?|secrets?|info|aside))"  # GM only, GM's notes.
_ADDRESSED = r"(?:(?:an? )?(?:(?:secret |private )?notes?|secrets?|info|aside|only) )?(?:to|for) (?:the )?"
_FOR_THE_GM = rf"(?:{_ADDRESSED})?(?:{_GM}(?:{_KIND}|s)?|{_STAFF}{_KIND})|{_ADDRESSED}{_STAFF}s?"
_SECRET = r"(?:(?:top )?secret|spoiler)s?"
_WARNING = rf"{_SECRET}|hidden|private|confidential|not for (?:the )?players"
_CAPITALISED_WARNING = rf"(?-i:(?=[A-Z]))(?:{_WARNING})"
_LABEL = rf"{_FOR_THE_GM}|{_WARNING}"
_LEADING_LABEL = rf"(?:{_LABEL}|{_STAFF}s?)"  # Any of them marks what follows, when it starts a line or a bracket.
_COLON = r"[*_` \xa0\u202f]*[:：][*_`]*"  # French puts a space before it.
_DASH = r"[*_]*(?: -+ | ?[–—])"
_LINE_START = rf"^[ \t>*_#+(\d.)={FILLER}-]*"
_WORD_START = r"[*_(\[{]{0,4}(?<![a-zà-ɏ0-9])"

# What follows it is secret. It takes in any bracket or `Note to` before it, which would show that something has gone.
OPENING = re.compile(
    rf"{_LINE_START}{_LEADING_LABEL}(?:{_COLON}|{_DASH})"  # Hidden: x, SECRET - x
    rf"|{_LINE_START}(?:{_ADDRESSED})?(?:{_GM}{_KIND}|{_STAFF}{_ONLY})\b[*_.,!]*"  # GM only x
    rf"|{_LINE_START}(?<=[*_]){_LEADING_LABEL}[.!]?[*_]+"  # **Secret** x
    rf"|{_LINE_START}(?-i:SECRET[.!]? (?![A-Z]{{2}}))"  # SECRET x, but not SECRET GARDEN
    rf"|{_WORD_START}(?:(?:{_FOR_THE_GM})(?: ?\(\w+\))?|{_CAPITALISED_WARNING}){_COLON}"  # x GM: y
    rf"|[(\[{{|] ?{_LEADING_LABEL}(?:{_COLON}|{_DASH})",  # x (secret: y)
    re.IGNORECASE,
)
# What it stands beside is secret, on either side: `(GM only)`, `[GM]`.
TAG = re.compile(
    rf"\((?:(?:{_GM}|{_STAFF}){_KIND}|{_SECRET})\)"
    rf"|(?<!\[)\[(?:{_LABEL})\](?!\])"
    rf"|(?<!\S)#(?:{_GM}|{_SECRET})\b",
    re.IGNORECASE,
)
# A line, a heading or a column's title that says nothing else: `**GM notes**`, `## Secrets`.
LABEL = re.compile(rf"[\W_]*(?:{_LABEL})[\W_]*", re.IGNORECASE)
# Most text has none of these, and needs no closer look.
HINT = re.compile(rf"(?:{_GM}|{_STAFF})(?![a-rt-z])|{_WARNING}|%%|<!|<details|\|\||\[!|\]:", re.IGNORECASE)

_CALLOUT = re.compile(r"\[!([^\[\]]+)\](-?)")
# Any other kind of callout is the GM's, as is one that starts folded.
_OPEN_CALLOUTS = frozenset(
    {"note", "info", "tip", "important", "warning", "caution", "danger", "abstract", "summary", "example", "quote"}
    | {"cite", "question", "faq", "success", "failure", "read", "readaloud", "read-aloud", "infobox", "handout"}
)
_HTML_COMMENT_EDGE = re.compile(r"(?P<opens><!(?:--|[–—]))|(?:--|[–—])>")  # A word processor turns -- into a dash.
_SPOILER = re.compile(r"(?<![|\w])\|\|(?!\|)(?:\[\[[^\[\]]*+\]\]|[^|])++\|\|")  # Not the empty cells of a table.
_DETAILS = re.compile(r"<details\b(?:.*</details>|.*)", re.IGNORECASE | re.DOTALL)  # They may be nested.
_PERCENTS = re.compile("%%+")
_OPENS_ASIDE = re.compile(r"(?<=\s)%%++[^\s.,;:!?)|]|^%%+ +\S", re.MULTILINE)


def is_secret_callout(line: str) -> bool:
    callout = _CALLOUT.search(line)
    if not callout:
        return False
    title = line[callout.end() :]
    kind, folded = callout.groups()
    return kind.lower() not in _OPEN_CALLOUTS or bool(folded) or bool(LABEL.fullmatch(title))


def is_callout(line: str) -> bool:
    return bool(_CALLOUT.search(line))


def comments(text: str) -> Iterator[tuple[int, int]]:
    """Where each `%%aside%%`, `<!-- comment -->` and folded passage starts and ends."""
    for pattern in (_SPOILER, _DETAILS):
        yield from (found.span() for found in pattern.finditer(text))
    yield from _asides(text)
    yield from _html_comments(text)


def _asides(text: str) -> Iterator[tuple[int, int]]:
    """Each `%%aside%%`. Both ends look alike, so after a stray one all of the rest is secret."""
    edges = list(_PERCENTS.finditer(text))
    pairs = list(zip(edges[::2], edges[1::2], strict=False))
    after_a_number = any(text[opens.start() - 1 : opens.start()].isdecimal() for opens, _ in pairs)
    opened_twice = any(_OPENS_ASIDE.match(text, closes.start()) for _, closes in pairs)
    if len(edges) % 2 or after_a_number or opened_twice:
        yield edges[0].start(), len(text)
    else:
        yield from ((opens.start(), closes.end()) for opens, closes in pairs)


def _html_comments(text: str) -> Iterator[tuple[int, int]]:
    """They may be nested, and may hold an arrow: a comment runs to the last `-->` before the next one."""
    start = None
    depth = 0
    for edge in _HTML_COMMENT_EDGE.finditer(text):
        if edge["opens"]:
            if not depth:
                start = edge.start()
            depth += 1
        elif start is not None:
            depth = max(0, depth - 1)
            if not depth:
                yield start, edge.end()
    if start is not None and depth:
        yield start, len(text)


def without_mark(secret: str) -> str:
    """A secret less its mark, for showing under a label that says as much."""
    if secret.startswith(("%%", "||")):
        return secret.strip(secret[0]).strip()
    if secret.startswith("<!--"):
        return secret.removeprefix("<!--").removesuffix("-->").strip()
    if mark := OPENING.match(secret):
        return secret[mark.end() :].strip()
    return secret
