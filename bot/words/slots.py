"""The parts of a command that are taken from someone's words. None means that they hold none."""

import re
from collections.abc import Callable

from bot.words.vocabulary import (
    DOCUMENT,
    PRICE_WORDS,
    REF,
    REVISION,
    ROW,
    SMALL_WORDS,
    content,
    has,
    take_revision,
    with_revision,
)
from reqcore.inputs.prose import settings_said
from reqcore.language.dates import WEEKDAY
from reqcore.language.due_dates import plain_dates, time_of_day
from reqcore.language.frequency import parse_frequency
from reqcore.render.exports import ALL_NAMES

_FIGURE = r"\d{1,3}(?:[.,]\d+)?"
_PERCENTILE = re.compile(
    rf"\bp(?:ercentile)?[ -]?({_FIGURE})(?!\w)|\b({_FIGURE}) ?(?:st|nd|rd|th)? ?percentile"
    rf"|\b({_FIGURE}) ?(?:%|percent|th\b)|\b(median)\b"
)
_TIME = r"\d[\d./-]* ?(?:h|hrs?|hours?|mins?|minutes)\b|(?<=minutes )\d\S*"
_FORMATS = {
    "client": r"clients?(?:'s)?|customer|owner'?s?|external",
    "xlsx": r"xlsx?|excel|workbook|spreadsheet|csv",
    "submittals": r"submittals?(?:[- ](?:log|register|list))?|log",
    "calendar": r"calendar|ics|ical",
    "budget": r"budget",
    "notices": r"notices?|time[- ]bars|penalties|risks",
    "charts": r"charts?|graphs?|plots?|png|s[- ]curve|histogram|tornado",
    "pdf": r"pdf",
    "docx": r"docx?|word|internal",
    "all": r"everything|all (?:the |of the )?(?:files|exports|formats)",
}
_FILE = re.compile(rf"(?<![\w.-])(?:{'|'.join(map(re.escape, ALL_NAMES))})\b")
_VERBS = {
    "drop": r"drop(?:ped|ping)?|remov(?:e|ed|ing)|cut(?:ting)?|skip(?:ped|ping)?|los[et]"
    r"|delet(?:e|ed|ing)|(?:get|got|getting) rid of|(?:didn't|don't|did not) do|without",
    "merge": r"merg(?:e|ed|ing)|combin(?:e|ed|ing)",
    "move": r"mov(?:e|ed|ing)|gave|giving",
    "": r"ma[dk]e|making|chang(?:e|ed|ing)|switch(?:ed|ing)?|did|do|doing",
}
_ASKING = frozenset(
    """require required requires requirement needed ask asks asked asking call calls often due
    frequency frequently when submit send produce provide hand supposed expected must got
    include includes included find found mention mentioned mandatory cost costs costing price
    priced spec specs client owner they're keep write say says anywhere really actually
    list necessary obliged hours long take takes allowed allow check""".split()  # noqa: SIM905
)
_ANY_REPORT = {"report", "reports", "reporting", "total", "many", "deliverables", "submittals"}


def _price(text: str) -> str:
    text, revision = take_revision(text)
    asked = ["".join(it).replace("median", "50") for it in _PERCENTILE.findall(text)]
    rest = _PERCENTILE.sub(" ", text)
    if re.fullmatch(rf"{_FIGURE}(?: \D+)?", text) and not asked:
        asked, rest = text.split()[:1], text.partition(" ")[2]
    if not asked and has(text, "worst|pessimistic"):
        asked = ["90"]
    # A name that no bid has must not get another bid's figure.
    named = re.search(r"\b(?:for|on) (.+)", rest)
    unknown = content(named[1] if named else "", PRICE_WORDS)
    if not named and asked and re.match(r"p|\d|median", text) and len(rest.split()) < 3:
        unknown = content(rest, PRICE_WORDS)
    unknown = [word for word in unknown if word.isalpha()]
    percentiles = " ".join(f"P{it}" for it in dict.fromkeys(asked or ("50", "80", "90")))
    return with_revision(" ".join((percentiles, *unknown)), revision)


def _requirement(text: str) -> str | None:
    topic = content(text, _ASKING, PRICE_WORDS - {"report", "reports"})
    named = [word for word in topic if word not in _ANY_REPORT]
    return " ".join(topic) if named else None


def _exports(text: str) -> str:
    rest, revision = take_revision(_FILE.sub(" ", text))
    wanted = [word for word, pattern in _FORMATS.items() if has(rest, pattern)]
    return with_revision(" ".join((*wanted, *_FILE.findall(text))), revision)


def _export_words(text: str) -> str:
    """A word that is no format stays, so that a slip cannot post the internal file."""
    loose = frozenset(("file", "files", "version", "copy", "register", "into", "format", "s"))
    if not SMALL_WORDS.isdisjoint(text.split()[:1]) and text != "all":
        return _exports(text)
    known = "|".join(_FORMATS.values())
    words = take_revision(_FILE.sub(" ", text))[0]
    rest = re.sub(rf"(?<![\w.-])(?:{known})(?![\w.-])", " ", words).replace(",", " ").split()
    others = [word for word in rest if word == "all" or word not in SMALL_WORDS | loose]
    return " ".join((_exports(text), *others)).strip()


def _changes(text: str) -> str:
    """A supposition in the grammar of what-ifs."""
    span = r"([\d.]+|an?|one|two|three|six) (?:more |extra )?(months?|weeks?|years?)"
    later = r"longer|late|over|overruns?|extra|more|delay(?:ed)?|slips?|extend(?:s|ed)?|another"
    sooner = r"shorter|early|earlier|sooner|less|shorten(?:s|ed)?"
    time = None if re.search(rf"{ROW}|;|\band\b", text) else re.search(span, text)
    if time and has(text, f"{later}|{sooner}"):
        words = {"a": "1", "an": "1", "one": "1", "two": "2", "three": "3", "six": "6"}
        verb = "shorten" if has(text, sooner) else "extend"
        return f"{verb} {words.get(time[1], time[1])} {time[2]}"
    text = re.sub(r"^(?:(?:we|i|they|you|the client|were to|could|only|just|to) )+", "", text)
    for verb, forms in _VERBS.items():
        text = re.sub(rf"^(?:{forms}) ", f"{verb} ", text).strip()
    if passive := re.fullmatch(r"(.+) (?:is|was|were|gets|got) (?:dropped|removed|cut)", text):
        return f"drop {passive[1]}"
    text = re.sub(r" (?:is|was|were|went|goes|became|becomes)(?: only| just)? ", " ", text)
    return re.sub(r" instead(?: of .*)?$", "", text)


def _refs(text: str) -> str | None:
    if refs := re.findall(REF, text):
        # "Reject R5, and keep R6" must not reject both.
        rest = content(re.sub(REF, " ", text), frozenset(("row", "rows")))
        return None if rest else " ".join(refs).upper()
    return text if content(text) else ""


def _merged(text: str) -> str | None:
    """The row that remains comes first."""
    rows = re.findall(ROW, text)
    return " ".join(rows[-1:] + rows[:-1] if " into " in text else rows).upper() or None


def _edit(text: str) -> str | None:
    rows = re.findall(ROW, text)
    if not rows:  # by its name, which must end before the period
        named = re.fullmatch(rf"\w+ (?:the )?(.*{DOCUMENT})(?: to)? (.+)", text)
        return f"{named[1]} frequency {named[2]}" if named and parse_frequency(named[2]) else None
    if rows[1:]:
        return None
    after = text.partition(rows[0])[2]
    after = re.sub(r",? (?:not|instead|rather)\b.*", "", after)
    value = re.sub(
        r"^(?: (?:is|to|should|be|actually|takes?|only|due|frequency|about))*", "", after
    )
    if parse_frequency(value := value.strip()):
        return f"{rows[0].upper()} frequency {value}"
    if time := re.search(_TIME, after):
        return f"{rows[0].upper()} minutes {time[0]}"
    if role := re.search(r"\b(?:done|written|prepared) by (?:the |an? |our )?(.+)", after):
        return f"{rows[0].upper()} roles {role[1]}"
    return None


def _all_refs(text: str) -> str | None:
    """None where the sentence may say different things of them."""
    refs = re.findall(REF, text)
    if refs[1:] and re.search(
        REF, re.sub(rf"{REF}(?:(?:,| and| &|, and)? {REF})*", "", text, count=1)
    ):
        return None
    return " ".join(refs).upper() or None


def _row(text: str) -> str | None:
    found = re.search(rf"({ROW})|\brow (\d+)", text)
    return found and (found[1] or f"r{found[2]}").upper()


def _topic(text: str) -> str:
    lead = r"^(?:(?:the contract|me|for|the|an?|any|anything|mentions?|of|about|on) )+"
    tail = r"(?: (?:anywhere|in the contract|in there|in it))+$"
    return re.sub(f"{lead}|{tail}", "", text, flags=re.IGNORECASE)


def _horizon(text: str) -> str:
    found = re.search(
        r"\b(?:to(?:day|morrow)|(?:this|next) (?:week|month)|\w{3,6}day|\d+ (?:days|weeks))\b", text
    )
    return found[0].removeprefix("this week") if found else ""


def _finished(text: str) -> str | None:
    rows, time = re.findall(ROW, text), re.search(_TIME, text)
    return f"{rows[0].upper()} {time[0] if time else ''}" if len(rows) == 1 else None


def _start(text: str) -> str:
    return "".join(str(day) for _, _, day in plain_dates(text)[:1] if has(text, r"start\w*"))


def _when(text: str) -> str:
    if has(text, "stop|off|cancel|no more"):
        return "off"
    at, day = time_of_day(text)[0], re.search(WEEKDAY, text)
    said = day[0] if day else "", f"{at:%H:%M}" if at else ""
    return " ".join(filter(None, said)) or "on"


Slot = Callable[[str], str | None]
SLOTS: dict[str, Slot] = {
    "changes": _changes,
    "edit": _edit,
    "finished": _finished,
    "formats": _exports,
    "horizon": _horizon,
    "name": str,
    "pair": lambda text: _merged(text) if re.findall(ROW, text)[1:] else None,
    "price": _price,
    "refs": _all_refs,
    "report": _requirement,
    "revision": lambda text: "".join(re.findall(r"(?<!\w)\d+\b", text)[:1]),
    "row": _row,
    "settings": lambda text: ", ".join(settings_said(text)[0]) or None,
    "start": _start,
    "topic": _topic,
    "when": _when,
}
# What follows a command's own name, as its handler takes it.
ARGUMENTS: dict[str, Slot] = {
    "confirm": _refs,
    "reject": _refs,
    "merge": _merged,
    "edit": lambda text: _edit(f"edit {text}") or _row(text) or text,
    "export": _export_words,
    "needs": _requirement,
    "percentile": _price,
    "row": lambda text: f"R{text}" if text.isdigit() else _row(text) or text,
    "undo": lambda text: text if text.isdigit() or REVISION.fullmatch(text) else None,
    "whatif": _changes,
}
