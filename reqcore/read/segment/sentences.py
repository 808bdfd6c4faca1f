"""Where sentences end, and where the items of a list inside a sentence start."""

import re
from collections.abc import Iterator

from reqcore.language.clauses import EXHIBIT_WORD
from reqcore.read.segment.markers import find_marker

_STOP = re.compile(
    r"""[.?!](?:["”’')\]]* (?=["“‘(\[]?[A-Z0-9]|\([a-z]{1,4}\) [A-Z])"""
    r"|(?<=[a-z]{3}\.)(?=[A-Z][a-z]+ ))"  # the typist left out the space
)
# These never end a sentence.
_PREFIXES = frozenset(
    """mr mrs ms dr messrs m/s shri smt prof st e.g eg i.e ie viz vs v cf approx rs sr sl fig
    ref attn encl incl excl pub ex w.e.f w.r.t u/s""".split()  # noqa: SIM905
)
# These end one only where the next word is one that sentences start with.
_ABBREVIATIONS = frozenset(
    """no nos inc ltd co corp pvt bros jr etc sec secs art para paras cl ch vol rev std spec dept
    govt div max min ft in sq cu lb lbs oz gal dia hr hrs mt ave blvd rd ste p pp pt seq al
    jan feb mar apr jun jul aug sep sept oct nov dec reg stat fed gen admin ann ext tel
    engr asst qty dt dwg sch sta stn sect sects subsec subsect subpara subpar par chap app appx
    exh att attach add addn res eng arch supt supv insp rep mgr dir exec comm const
    constr contr struct mech elec elect geotech env environ proj prog equip mat matl conc reinf
    elev el det dtl sht bldg rm fl flr lvl hwy rte twp cty pkg doc docs cert certs req reqd
    specs stds tab tbl sched misc assoc assn auth deptt natl intl mfr mfg est avg wt temp mo mos
    wk wks yr yrs yd yds mi km sqm mon tue tues thu thur thurs fri""".split()  # noqa: SIM905
)
_STARTER = re.compile(
    r"""["“]?(?:The|This|These|Those|Such|An?|All|Any|Each|Every|No|If|In|It|For|When|Where|Upon
    |Unless|Except|However|Notwithstanding|Within|After|Before|Prior|As|At|On|To|Once|Following|During|Do|Should|They
    |Contractor|Owner|Operator|Submit|Provide|Include|Prepare|Notify|Maintain|Use)\b(?!\.)""",
    re.VERBOSE,
)
_LETTERED = re.compile(
    rf"(?i:{EXHIBIT_WORD}|article|part|section|class|type"
    r"|form|division|phase|table|grade) \w\Z"
)
_DOTTED = re.compile(r"(?:[a-z]{1,2}\.)+[a-z]")  # U.S.C., a.m.
_CLIPPED = re.compile(r"\(?[B-DF-HJ-NP-TV-Zb-df-hj-np-tv-z][b-df-hj-np-tv-xz]{2,4}")  # no vowel
_SHORT_NAME = re.compile(r"\(?[A-Z][a-z]{1,4}")
_FIGURE = re.compile(r"\d[\d+,./-]*\d?[A-Z]?(?: [a-z]|[,;]|\.?$)")
_ACRONYM_THEN_WORD = re.compile(r"(?!INC|LTD|CORP)[A-Z]{3,}\. [A-Z][a-z]")
_INLINE = re.compile(r"(?<= )\(?(?:[a-z]|[ivx]{2,5}|[A-Z]|\d{1,2})\)(?= )")
_SEPARATED = re.compile(r"(?:[;,:]|\band|\bor) \Z")
_SUBSTANTIAL = 7  # words in the average item


def sentences(text: str, start: int = 0) -> Iterator[tuple[int, str]]:
    """Each sentence from `start` on, with its offset."""
    for stop in _STOP.finditer(text, start):
        if _ends_sentence(text, start, stop):
            yield start, text[start : stop.end()].rstrip()
            start = stop.end()
    if start < len(text):
        yield start, text[start:]


def _ends_sentence(text: str, start: int, stop: re.Match[str]) -> bool:
    at = stop.start()
    begin = max(text.rfind(" ", start, at) + 1, start)
    word = text[begin:at].lstrip('("“[').lower()
    if word in _PREFIXES or (begin == start and len(word) < 3):
        return False
    if len(word) == 1 and _LETTERED.search(text, max(begin - 12, 0), at):
        return True
    if word in _ABBREVIATIONS and _ACRONYM_THEN_WORD.match(text, begin):
        return True
    is_initial = len(word) == 1 and word.isalpha()
    is_clipped = word in _ABBREVIATIONS or _CLIPPED.fullmatch(text, begin, at)
    if is_initial or is_clipped or _DOTTED.fullmatch(word):
        return bool(_STARTER.match(text, stop.end()))
    if _SHORT_NAME.fullmatch(text, begin, at) and _FIGURE.match(text, stop.end()):
        return False  # as in "Pkwy. 12 and"
    # In "the following: 1. Daily logs", the full stop belongs to a list number.
    return not (word.isdigit() and text[begin - 2 : begin - 1] in (":", ";"))


def inline_items(sentence: str) -> list[int]:
    """The offsets of "(a) ...; (b) ..." after a colon, if those items can stand by themselves."""
    if ": " not in sentence and ":- " not in sentence:
        return []
    starts: list[int] = []
    last = None
    for found in _INLINE.finditer(sentence):
        at, marker = found.start(), find_marker(found[0])
        if marker is None:
            continue
        if last is None:
            fits = sentence.endswith((": ", ":- "), 0, at) and any(
                n == 1 for _, n in marker.readings
            )
        else:
            fits = marker.follows(last) and bool(_SEPARATED.search(sentence, max(at - 5, 0), at))
        if fits:
            starts.append(at)
            last = marker
    if len(starts) < 2 or sentence.count(" ", starts[0]) < _SUBSTANTIAL * len(starts):
        return []
    return starts
