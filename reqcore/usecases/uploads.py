"""What happens to files that are sent: a new bid, an addendum, or a question."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta

from reqcore.extract.classifier import model_name
from reqcore.model.bids import Bid
from reqcore.model.documents import Document, FailedFile
from reqcore.model.duties import Extraction
from reqcore.model.errors import InvalidInputError, NoTenderError, ReqcostError
from reqcore.model.log import (
    Entry,
    Kept,
    corrections_of,
    in_force,
    instructions_of,
    is_kept_local,
    successors,
)
from reqcore.read.formats import is_plainly_not_a_contract, is_spreadsheet
from reqcore.read.limits import MAX_PAGES
from reqcore.read.sources import Reading, Source
from reqcore.store import bids, documents, originals
from reqcore.store.bids import Record
from reqcore.store.learning import KeptScores, load_scores
from reqcore.text import listed, plural
from reqcore.usecases import assumptions, intake, learning, registers
from reqcore.usecases.analyze import refuse_listing
from reqcore.usecases.desk import (
    Desk,
    LockedError,
    Outcome,
    find,
    live_documents,
    load,
    refuse_locked,
    tidied,
)
from reqcore.usecases.kept_findings import kept_after_rereading, kept_in_copies, recited
from reqcore.usecases.revise import Step, repeated, revise, start

RECENT = timedelta(days=14)
_MOST_MATCHED = 30  # of the latest bids; each is loaded for its project's name


class WhichBidError(ReqcostError):
    """An addendum came by itself, and its cover names no single bid."""

    def __init__(self, names: Sequence[str], choices: Sequence[Bid]) -> None:
        super().__init__(f"Which bid does {listed(names, 3)} belong to?")
        self.choices = choices  # the likeliest first


def is_ignored(files: Sequence[Source]) -> bool:
    """Whether they are all screenshots, recordings and the like."""
    return all(map(_is_other, files))


def lone_sheet(files: Sequence[Source]) -> Source | None:
    """A spreadsheet that came alone, or with nothing but screenshots and the like."""
    wanted = [it for it in files if not _is_other(it)]
    if len(wanted) != 1 or not _is_table(wanted[0]):
        return None
    refuse_listing(wanted[0])
    return wanted[0]


def receive(
    desk: Desk,
    files: Sequence[Source],
    thread: str = "",
    bid: str | None = None,
    name: str = "",
    progress: intake.Progress | None = None,
    settings_text: str = "",
    failed: Sequence[FailedFile] = (),
    insist: bool = False,
    local: bool = False,
) -> Outcome:
    """Add contracts to the named bid, else to the thread's, else to a new one.

    `failed` names files that never arrived, so that the bid accounts for them too. What is no
    tender is left out, and an addendum in a new thread goes to its own bid, unless `insist`.
    With `local`, the second reader waits to be asked about the bid.
    """
    ignored = {it: note for it in files if (note := _why_left_out(desk, it))}
    if len(ignored) == len(files):  # reading may try them, and say what is wrong
        ignored = {}
    files = [it for it in files if it not in ignored]
    outcome = repeated(desk)
    if not outcome:
        target = (
            bids.in_thread(desk.store, desk.channel, thread) if bid is None else find(desk, bid)
        )
        if target:
            refuse_locked(target)
        reading = intake.read(files, progress, failed)
        left_out = {} if insist else intake.not_tenders(reading.documents)
        notes = tuple(ignored.values())
        if not target and len(left_out) == len(reading.documents):
            causes = (f"{it.name} starts no bid: {left_out[it.hash]}." for it in reading.documents)
            raise NoTenderError("\n".join((*causes, *map(str, reading.failures))))
        if thread and not (target or insist) and (target := _addressed(desk, reading.documents)):
            notes += (f"It names the project of {target.name}, and so has joined that bid.",)
        unread = {it.name for it in reading.failures}
        kept = [(it.name, it.path) for it in files if it.name not in unread]
        with originals.staged(desk.store, desk.request, kept) as staged:
            upload = _Upload(desk, reading, left_out, settings_text, notes, staged, local)
            while not outcome:
                if target:
                    outcome = revise(desk, target.id, upload.joining)
                else:
                    outcome = start(desk, upload.first(files, name), thread)
                    target = bids.in_thread(desk.store, desk.channel, thread)
    return outcome


class _Upload:
    """Files that have been read. Each is classified once, however often its entry is planned."""

    def __init__(
        self,
        desk: Desk,
        reading: Reading,
        left_out: Mapping[str, str],
        settings_text: str,
        notes: tuple[str, ...],
        staged: Sequence[int],
        local: bool,
    ) -> None:
        self.desk = desk
        self.reading = reading
        self._left_out = left_out
        self._settings = settings_text
        self._notes = notes
        self._staged = staged
        self._local = local
        self._found: dict[str, tuple[Extraction, KeptScores]] = {}

    def first(self, files: Sequence[Source], name: str) -> Step:
        new = self.reading.documents
        found, scores = self._classified(new)
        entry = intake.with_reading(intake.filing(new, found, self._left_out), self.reading)
        name = intake.tidy_name(name) or intake.name_after(files, entry, new)
        entry = replace(entry, name=name, notes=entry.notes + self._notes, local=self._local)
        entry = assumptions.with_defaults(self.desk, entry, self._settings)
        return Step(entry, new, found, scores, self._staged)

    def joining(self, record: Record) -> Step:
        new, notes = _unknown(record, self.reading.documents)
        if not new:
            raise InvalidInputError("\n".join((*notes, *map(str, self.reading.failures))))
        found, scores = self._classified(new)
        entry = intake.with_reading(
            _filing(self.desk, record, new, found, self._left_out), self.reading
        )
        notes = (*entry.notes, *notes, *self._notes)
        entry, before = replace(entry, notes=notes, local=self._local), record.analysis.assumptions
        entry = assumptions.with_settings(entry, self._settings, before)
        return Step(entry, new, found, scores, self._staged)

    def _classified(self, new: Sequence[Document]) -> tuple[list[Extraction], list[KeptScores]]:
        adaptation = learning.adaptation(self.desk)
        waiting = [it for it in new if it.hash not in self._found]
        self._found |= {it.hash: intake.classify_to_store(it, adaptation) for it in waiting}
        return [self._found[it.hash][0] for it in new], [self._found[it.hash][1] for it in new]


def _addressed(desk: Desk, sent: Sequence[Document]) -> Bid | None:
    """The bid that an addendum is for. None if there is no addendum, or a whole tender with it."""
    from reqcore.register.addenda.titles import is_addendum

    addenda = [it for it in sent if is_addendum(it)]
    others = [it for it in sent if it not in addenda]
    live = [it for it, _ in bids.listing(desk.store, desk.channel)] if addenda else []
    named = _named_in(desk, addenda, live)
    if len(named) == 1 and not others:
        return named[0]
    if live and (named or not others):
        choices = [it for it in dict.fromkeys((*named, *live)) if not it.locked]
        raise WhichBidError([it.name for it in addenda], choices)
    return None


def _named_in(desk: Desk, sent: Sequence[Document], among: Sequence[Bid]) -> list[Bid]:
    from reqcore.extract.cover import is_named_in

    def is_named(bid: Bid) -> bool:
        project = bids.load_analysis(desk.store, bid.id).project
        # Not by the bid's own name, which may be a file's, such as "conditions".
        return any(is_named_in(project, it) for it in sent)

    with desk.store.reading():
        return list(filter(is_named, among[:_MOST_MATCHED]))


def recent_bid(desk: Desk, bid: str) -> Bid | None:
    """Another bid that this one's files may belong to, since tenders come in volumes."""
    record, since = load(desk, bid), datetime.now(UTC) - RECENT
    listed_bids = (it for it, _ in bids.listing(desk.store, desk.channel))
    others = [it for it in listed_bids if it.id != record.analysis.bid.id and not it.locked]
    named = _named_in(desk, live_documents(desk, record), others) if others else []
    return next(iter(named or (it for it in others if (it.revised_at or since) > since)), None)


def move(desk: Desk, bid: str, into: str) -> Outcome:
    """Give a bid's documents, corrections and thread to another. Undo brings it back whole."""
    if not (tidied(bid) and tidied(into)):  # an unset shell variable must not mean the latest bid
        raise InvalidInputError("Name both bids: the one to move, and the one that remains.")

    def plan(record: Record) -> Step:
        with desk.store.reading():
            source = load(desk, bid)
            origin = source.analysis.bid
            new, notes = _unknown(record, live_documents(desk, source))
            held = {it.hash: it for it in source.analysis.documents}
            found = [documents.load_extraction(desk.store, origin.id, held[it.hash]) for it in new]
            scores = [load_scores(desk.store, origin.id, it.hash, model_name()) for it in new]
        if origin.id == record.analysis.bid.id:
            raise InvalidInputError("A bid cannot be moved into itself. Name another.")
        if any(entry.locked for entry in source.log):
            raise LockedError(f"{origin.name} has a locked revision, which a move would hide.")
        if origin.awarded:
            raise InvalidInputError(f"{origin.name} is awarded. Move the other bid into it.")
        entry = _filing(desk, record, new, found, {})
        entries, number = in_force(source.log), len(record.log) + 1
        kept = [it for old in entries.values() for it in old.kept if it.revision in entries]
        if any(old.settings for old in entries.values()):
            notes += (f"The assumptions are those of {record.analysis.bid.name}.",)
        entry = replace(
            entry,
            summary=f"Moved in {listed([it.name for it in new], 5) or origin.name}",
            failures=source.analysis.failures,
            corrections=tuple(corrections_of(source.log)),
            kept=(*entry.kept, *(Kept(number, it.finding) for it in kept)),
            local=is_kept_local(source.log),
            moved=((origin.id, origin.revision),),
            notes=entry.notes + notes,
        )
        return Step(entry, new, found, list(filter(None, scores)))

    return revise(desk, into, plan)


def reread(desk: Desk, bid: str) -> Outcome:
    """Classify the stored statements with today's model. Corrections stay."""

    def plan(record: Record) -> Step:
        refuse_locked(record.analysis.bid)
        model = _model_name(desk)
        documents, unsearched = record.analysis.documents, record.analysis.unsearched
        stale = {it.hash: it for it in documents if it.model != model or it.name in unsearched}
        texts = [it for it in live_documents(desk, record) if it.hash in stale]
        if not texts:
            raise InvalidInputError("Today's model has already read this bid. Nothing changed.")
        adaptation = learning.adaptation(desk)
        found, scores = zip(
            *(intake.classify_to_store(it, adaptation) for it in texts), strict=True
        )
        entry = Entry(
            summary=f"Read {plural(len(texts), 'document')} again with {model}",
            reread=tuple(replace(stale[it.hash], model=it.model) for it in found),
            kept=kept_after_rereading(record),
        )
        return Step(entry, extractions=found, scores=scores)

    return revise(desk, bid, plan)


def _why_left_out(desk: Desk, file: Source) -> str:
    if _is_other(file):
        return f"{file.name} does not look like a contract, and was left out."
    if _is_table(file) and registers.exported_from(desk, file):
        return f"{file.name} is an exported workbook. Send it alone to apply its edits."
    return ""


def _is_other(file: Source) -> bool:
    try:
        return is_plainly_not_a_contract(file.path)
    except OSError:  # reading it says what is wrong
        return False


def _is_table(file: Source) -> bool:
    """A list of one column is told from plain text by its name alone."""
    named = file.name.lower().endswith((".csv", ".tsv"))
    return file.path.is_file() and (named or is_spreadsheet(file.path))


def _unknown(record: Record, sent: Sequence[Document]) -> tuple[list[Document], tuple[str, ...]]:
    held = {it.hash: it.name for it in record.analysis.documents}
    notes = (
        f"{it.name} is already in this bid, as {held[it.hash]}." for it in sent if it.hash in held
    )
    return [it for it in sent if it.hash not in held], tuple(notes)


def _filing(
    desk: Desk,
    record: Record,
    new: Sequence[Document],
    found: Sequence[Extraction],
    left_out: Mapping[str, str],
) -> Entry:
    earlier = live_documents(desk, record)
    entry = intake.filing(new, found, left_out, earlier, instructions_of(record.log))
    copies = dict(entry.supersedes)
    if sum(it.pages or 0 for it in (*earlier, *new) if it.hash not in copies) > MAX_PAGES:
        raise InvalidInputError(
            f"A bid holds {MAX_PAGES:,} pages at most. Start another for these."
        )
    # The first copy too gives way to the third, so that undoing the second does not revive it.
    older = ((old, copies[heir]) for old, heir in successors(record.log).items() if heir in copies)
    kept = kept_in_copies(record, copies, new)
    again = recited(record.log, copies, (*earlier, *new))
    return replace(entry, supersedes=(*entry.supersedes, *older), kept=kept, recited=again)


def _model_name(desk: Desk) -> str:
    adaptation = learning.adaptation(desk)
    return adaptation.name if adaptation else model_name()
