"""What goes out with the tender: its qualifications, and the client's rows and requests.

All are worked out from the register each time. A person's choice holds for one subject, and goes
with it, so no wording outlives the gap that it was about.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from hashlib import blake2b

from reqcore.catalogue.types import TYPES
from reqcore.model.bids import Analysis, Purpose
from reqcore.model.documents import NOT_ENGLISH
from reqcore.model.duties import Deliverable, Gap, GapKind
from reqcore.render import phrases
from reqcore.render.answer import Answer, Card, Fact, byline
from reqcore.render.basis import DOUBTFUL
from reqcore.render.formatting import page_list
from reqcore.render.phrases import Places
from reqcore.text import listed, plural

_LEGIBLE = "a legible copy"
_UNREAD = "Our price excludes any reporting required by the following, which we could not read"
_LEADS = {
    GapKind.ABSENT: "Our price excludes any further reporting required by the following, which the"
    " tender documents refer to but do not include",
    GapKind.STANDARD: "Our price covers reporting under the following standards only as far as the"
    " tender documents themselves state it",
    GapKind.REDACTED: "Our price excludes any further reporting required by text withheld in",
    GapKind.CUSTOMARY: "We found no requirement for the following, and our price includes none",
}
_ASKS = {
    GapKind.ABSENT: "Please send {}, which the tender documents refer to but do not include.",
    GapKind.REDACTED: "Please send the text that is withheld in {}.",
}


@dataclass(frozen=True, slots=True)
class Point:
    """One qualification or request."""

    subject: str
    suggested: str  # its words, until a person gives others
    about: str  # what a choice is tied to
    lead: str = ""  # the opening of a sentence that it can share with its like
    row: str = ""  # the id of the row that it asks about
    id: str = ""  # such as "Q3", by its place in today's list
    included: bool = False
    own_words: str = ""

    @property
    def key(self) -> str:
        return blake2b(self.about.encode(errors="replace"), digest_size=6).hexdigest()

    @property
    def words(self) -> str:
        return self.own_words or self.suggested


def points(analysis: Analysis, purpose: Purpose) -> list[Point]:
    """A qualification stands until it is struck. A request waits until it is chosen."""
    qualifies = purpose is Purpose.QUALIFICATION
    choices = {it.key: it for it in analysis.wordings if it.purpose is purpose}
    found = []
    for number, point in enumerate((_qualifications if qualifies else _requests)(analysis), 1):
        choice = choices.get(point.key)
        found.append(
            replace(
                point,
                id=f"{'Q' if qualifies else 'C'}{number}",
                included=choice.included if choice else qualifies,
                own_words=choice.words if choice else "",
            )
        )
    return found


def paragraphs(analysis: Analysis, purpose: Purpose) -> list[str]:
    """Those that go out. Qualifications that are alike, and not reworded, share a sentence."""
    chosen = [point for point in points(analysis, purpose) if point.included]
    groups: dict[str, list[Point]] = {}
    for point in chosen:
        groups.setdefault(point.id if point.own_words else point.lead or point.id, []).append(point)
    return [
        f"{lead}: {'; '.join(it.subject for it in some)}." if some[1:] else some[0].words
        for lead, some in groups.items()
    ]


def client_rows(analysis: Analysis) -> list[Deliverable]:
    """Not the team's own additions, nor a doubtful row that nobody has confirmed or asked about."""
    held = {row.id for row in held_back(analysis)}
    cited = (row for row in analysis.deliverables if row.findings or not analysis.documents)
    return [row for row in cited if row.id not in held]


def held_back(analysis: Analysis) -> list[Deliverable]:
    """The doubtful rows that the client's copy would hold once they were confirmed."""
    named = {point.row for point in points(analysis, Purpose.REQUEST) if point.included}
    named |= {row for it in analysis.proposals for change in it.changes for row in change.rows}
    unsure = (row for row in analysis.deliverables if row.confidence < DOUBTFUL)
    return [row for row in unsure if not row.confirmed and row.id not in named]


def held_back_note(analysis: Analysis) -> str:
    ids = listed([row.id for row in held_back(analysis)], 12)
    return ids and f"The client's copy leaves out these doubtful rows until confirmed: {ids}."


def listing(analysis: Analysis, purpose: Purpose) -> Answer:
    some = points(analysis, purpose)
    qualifies = purpose is Purpose.QUALIFICATION
    states = ("struck", "stands") if qualifies else ("not chosen", "chosen")
    where = "the internal Word file, for the tender letter" if qualifies else "the client's copy"
    chosen = sum(point.included for point in some)
    headline = f"{chosen:,} of {plural(len(some), purpose)} will be in {where}."
    cards = (Card(it.id, f"{it.id} ({states[it.included]})", (Fact("", it.words),)) for it in some)
    notes = () if qualifies else (held_back_note(analysis),)
    nothing = f"This bid calls for no {purpose}."
    return Answer(byline(analysis), headline if some else nothing, (), tuple(cards), notes)


def _qualifications(analysis: Analysis) -> Iterator[Point]:
    places = Places(analysis)
    subjects = [(_UNREAD, name, f"unread {name}") for name, _ in _unread(analysis)]
    subjects += (
        (_LEADS[gap.kind], _with_place(gap, places), f"{gap.kind} {gap.name}")
        for gap in analysis.gaps
        if gap.kind is not GapKind.CUSTOMARY or not _may_be_priced(gap.name, analysis.deliverables)
    )
    return (Point(subject, f"{lead}: {subject}.", about, lead) for lead, subject, about in subjects)


def _requests(analysis: Analysis) -> Iterator[Point]:
    places = Places(analysis)
    for row in analysis.deliverables:
        if row.findings and (doubt := phrases.frequency_doubt(row, places)):
            periods = [str(it.value) for it in (row.frequency, *row.conflicts)]
            words = f"{row.name}: please confirm how often it is due. {doubt}"
            yield Point(row.name, words, f"{row.id} {periods}", row=row.id)
    for gap in analysis.gaps:
        if gap.kind in _ASKS:
            words = _ASKS[gap.kind].format(_with_place(gap, places))
            yield Point(gap.name, words, f"{gap.kind} {gap.name}")
    for name, remedy in _unread(analysis):
        yield Point(name, f"Please send {remedy} of {name}.", f"unread {name}")


def _with_place(gap: Gap, places: Places) -> str:
    return f"{gap.name} ({places.one(gap.citations[0])})" if gap.citations else gap.name


def _unread(analysis: Analysis) -> Iterator[tuple[str, str]]:
    """What was not read, and what to ask for in its place."""
    yield from ((file.name, _LEGIBLE) for file in analysis.failures)
    for document in (it for it in analysis.documents if it.counts):
        if document.unread_pages:
            pages = page_list(it.page for it in document.unread_pages)
            yield f"p. {pages} of {document.name}", _LEGIBLE
        for part in document.unread_parts:
            remedy = "an English version" if part.reason == NOT_ENGLISH else _LEGIBLE
            yield f"{plural(part.count, part.noun)} in {document.name}", remedy


def _may_be_priced(name: str, rows: Sequence[Deliverable]) -> bool:
    """Whether a row could be taken for this usual report, as a daily QC report for a diary."""
    from reqcore.extract.name_type import type_of

    usual = TYPES[type_of(name)]

    def is_akin(row: Deliverable) -> bool:
        own = TYPES.get(row.type)
        shares_subject = own and usual.subject and own.subject == usual.subject
        is_daily = usual.subject == "daily" and row.kind is usual.kind
        return bool((shares_subject or is_daily) and row.frequency.value == usual.usual)

    return any(
        row.type == usual.id or name.casefold() in row.name.casefold() or is_akin(row)
        for row in rows
    )
