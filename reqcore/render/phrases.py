"""The words for a bid's files, rows and gaps. None of them gives away a price."""

from collections import Counter
from collections.abc import Iterable, Sequence

from reqcore.model.bids import Analysis, Bid, BidDocument
from reqcore.model.documents import Citation
from reqcore.model.duties import Cited, Deliverable, Kind, Phase
from reqcore.model.frequency import Frequency, Unit
from reqcore.render.formatting import page_list, place
from reqcore.text import capitalised, dotted, listed, plural, shorten


class Places:
    """Writes a bid's citations, naming the file only where there is more than one."""

    def __init__(self, analysis: Analysis) -> None:
        self._with_file = len(analysis.documents) != 1

    def one(self, citation: Citation) -> str:
        return place(citation, self._with_file)

    def some(self, citations: Iterable[Citation], limit: int) -> str:
        places = list(dict.fromkeys(map(self.one, citations)))
        more = f" (+{len(places) - limit:,} more)" if len(places) > limit else ""
        return "; ".join(places[:limit]) + more

    def of_row(self, row: Deliverable, limit: int) -> str:
        """Starts with the clause that sets the frequency, since the price turns on it."""
        citations = [finding.citation for finding in row.findings]
        return self.some(sorted(citations, key=lambda c: c != row.frequency.citation), limit)

    def quoted(self, cited: Cited[Frequency]) -> str:
        if not cited.citation:
            return str(cited.value)
        return f"“{cited.words or cited.value}” ({self.one(cited.citation)})"


def revision(bid: Bid) -> str:
    """Empty for a bid that is not stored."""
    state = " (locked)" if bid.locked else " (as this release prices it)" if bid.repriced else ""
    return f"Bid {bid.id}, revision {bid.revision}{state}" if bid.id else ""


def reference(bid: Bid) -> str:
    """The same in short, and without the bid's state."""
    return f"{bid.id} rev. {bid.revision}" if bid.id else ""


def project(analysis: Analysis) -> str:
    """As a person gave it, else as on its cover. The bid's own name may be the team's secret."""
    cover = analysis.project
    return analysis.assumptions.project or dotted(cover.name, cover.number)


def file_names(analysis: Analysis) -> str:
    """All of them if they fit on a line, else the first."""
    names = [shorten(document.name, 80) for document in analysis.documents]
    return listed(names, None if len(listed(names)) <= 100 else 1)


def readers(analysis: Analysis) -> str:
    """Empty unless a second reading is in force."""
    return f"second reader: {listed(analysis.readers)}" if analysis.readers else ""


def kinds(some: Sequence[Kind]) -> str:
    return listed([f"{kind}s" for kind in some])


def coverage(documents: Sequence[BidDocument]) -> str:
    """How many pages were read, and how."""
    pages = sum(document.pages or 0 for document in documents)
    unread = sum(len(document.unread_pages) for document in documents)
    scanned = sum(len(document.ocr_pages) for document in documents)
    unpaged = sum(document.pages is None for document in documents)
    parts = {
        f"{pages - unread:,} of {plural(pages, 'page')} read": pages,
        f"{scanned:,} by OCR": scanned,
        f"{unread:,} unread": unread,
        f"{plural(unpaged, 'file')} without page numbers read": unpaged,
    }
    parts |= {f"{plural(n, noun)} unread": n for noun, n in unread_parts(documents).items()}
    return ", ".join(text for text, count in parts.items() if count)


def unread_parts(documents: Sequence[BidDocument]) -> Counter[str]:
    """How many pictures, comments and the like were not read, by their noun."""
    counts: Counter[str] = Counter()
    for document in documents:
        for part in document.unread_parts:
            counts[part.noun] += part.count
    return counts


def reading(document: BidDocument) -> str:
    """Which of one document's pages were unread, and why, and which were read by OCR."""
    by_reason: dict[str, list[int]] = {}
    for unread in document.unread_pages:
        by_reason.setdefault(unread.reason, []).append(unread.page)
    read = (document.pages or 0) - len(document.unread_pages)
    parts = [f"{read:,} of {plural(document.pages, 'page')} read" if document.pages else "read"]
    parts += [f"unread: p. {page_list(at)} ({why.rstrip('.')})" for why, at in by_reason.items()]
    parts += [f"unread: {plural(it.count, it.noun)} ({it.reason})" for it in document.unread_parts]
    if document.ocr_pages:
        parts.append(f"by OCR: p. {page_list(document.ocr_pages)}")
    if document.superseded_by:
        parts.append(f"superseded by {document.superseded_by}")
    elif document.left_out:
        parts.append(f"left out, since {document.left_out}")
    return "; ".join(parts)


def readings(analysis: Analysis) -> list[tuple[str, str]]:
    """Each file's name and how it was read, those with something unread first."""
    failed = [(file.name, f"not read: {file.reason}") for file in analysis.failures]
    documents = sorted(analysis.documents, key=lambda it: not (it.unread_pages or it.unread_parts))
    return failed + [(document.name, reading(document)) for document in documents]


def is_assumed(row: Deliverable) -> bool:
    """Whether a row recurs at a rate that neither the contract nor a person has given."""
    stated = row.frequency.words or row.frequency.citation or not row.findings
    return not stated and row.frequency.value.unit not in (Unit.ONCE, Unit.EVENT)


def phase(row: Deliverable) -> str:
    if not (stated := row.terms.phase):
        return ""
    return "runs for the whole job" if stated.value is Phase.JOB else f"{stated.value} phase"


def how_often(row: Deliverable) -> str:
    if is_assumed(row) and row.frequency.value.unit is Unit.PERIODIC:
        return "not stated"
    return str(row.frequency.value) + (" (assumed)" if is_assumed(row) else "")


def frequency_doubt(row: Deliverable, places: Places) -> str:
    """Why a row's frequency is open to question; empty if it is not."""
    taken = f"Taken as {row.frequency.value}."
    said = [places.quoted(each) for each in (row.frequency, *row.conflicts) if each.citation]
    if row.conflicts and said:
        return f"The contract says {listed(said, 4)}. {taken}"
    if row.ambiguous:
        return f"{capitalised(places.quoted(row.frequency))} has two meanings. {taken}"
    return ""
