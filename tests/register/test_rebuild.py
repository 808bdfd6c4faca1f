"""Rebuilding a register from findings and a log, as a newer classifier would make it differ."""

from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

from reqcore.model.bids import BidDocument, Correction, Edit, Verb
from reqcore.model.documents import Citation
from reqcore.model.duties import Cited, Extraction, Finding, Kind, Terms
from reqcore.model.effort import Range
from reqcore.model.frequency import LABELS
from reqcore.model.log import Entry, Kept, in_force
from reqcore.register.anchors import anchor_at, anchor_of, new_mark
from reqcore.register.diff import difference
from reqcore.register.rebuild import rebuild

MINUTES = Range(10, 20, 30)


def duty(index, name, label="monthly", document="contract", quote=""):
    quote = quote or f"Submit the {name.lower()} ({index})."
    citation = Citation(document, document, 50 * index, index, f"{index}.1", quote)
    return Finding(citation, Kind.REPORT, name, Cited(LABELS[label], label, citation))


DAILY = [duty(index, "Daily report", "daily") for index in (1, 2, 3)]
PAYROLL = duty(4, "Certified payroll", "weekly")
NOISE = duty(5, "Noise readings")
ALL = [*DAILY, PAYROLL, NOISE]


class Bid:
    """A log, rebuilt after each entry as the use cases do it."""

    def __init__(self, findings=ALL, possible=()):
        self.log, self.ledger, self.read = [], {}, {}
        self.file("contract", findings, possible)

    def file(self, name, findings, possible=(), **fields):
        self.read[name] = Extraction(name, "model", tuple(findings), tuple(possible))
        return self.append(Entry("", documents=(BidDocument(name, name, "model"),), **fields))

    def reread(self, findings, kept=()):
        self.read["contract"] = Extraction("contract", "newer", tuple(findings))
        return self.append(Entry("", kept=tuple(kept)))

    def append(self, entry):
        self.log.append(entry)
        self.register = rebuild(self.log, self.read, self.ledger)
        self.ledger = self.register.ledger
        self.rows = {row.id: row for row in self.register.deliverables}
        return len(self.log)

    def correct(self, verb, row, other=(), **edit):
        whole = verb is Verb.REJECT
        anchors = tuple(map(anchor_of, self.rows[row].findings)) if whole else self.ledger[row]
        made = Correction(verb, verb, anchors, other and self.ledger[other], Edit(**edit))
        return self.append(Entry("", corrections=(made,)))

    def split(self, *findings):
        made = Correction(Verb.SPLIT, "", tuple(map(anchor_of, findings)), (new_mark(),))
        return self.append(Entry("", corrections=(made,)))

    def undo(self, revision):
        return self.append(Entry("", undoes=revision))

    @property
    def clauses(self):
        return {key: [it.citation.page for it in row.findings] for key, row in self.rows.items()}


def test_an_id_passes_to_the_row_with_most_of_its_citations_and_is_never_reused():
    bid = Bid()
    assert bid.clauses == {"R1": [1, 2, 3], "R2": [4], "R3": [5]}
    bid.reread([duty(0, "Crane inspection log"), replace(DAILY[0], name="Tide table"), *ALL[1:4]])
    assert bid.clauses == {"R4": [0], "R5": [1], "R1": [2, 3], "R2": [4]}


def test_corrections_survive_a_classifier_that_names_and_finds_differently():
    bid = Bid()
    bid.correct(Verb.EDIT, "R3", name="Sound log", minutes=MINUTES)
    bid.correct(Verb.REJECT, "R1")
    bid.reread([*DAILY, PAYROLL, replace(NOISE, name="Decibels"), duty(6, "Daily report", "daily")])
    assert bid.clauses == {"R2": [4], "R3": [5]}
    assert (bid.rows["R3"].name, bid.rows["R3"].effort.minutes) == ("Sound log", MINUTES)
    assert not bid.register.unmatched


def test_a_correction_that_no_longer_matches_is_shown_and_applies_again_when_it_can():
    bid = Bid()
    bid.correct(Verb.EDIT, "R3", minutes=MINUTES)
    bid.reread(ALL[:4])
    assert [it.edit.minutes for it in bid.register.unmatched] == [MINUTES]
    bid.reread(ALL)
    assert bid.rows["R3"].effort.minutes == MINUTES
    assert not bid.register.unmatched


def test_a_confirmed_duty_is_kept_for_as_long_as_its_confirmation():
    bid = Bid()
    confirmation = bid.correct(Verb.CONFIRM, "R3")
    bid.reread(ALL[:4], kept=[Kept(confirmation, NOISE)])
    assert bid.rows["R3"].confirmed
    bid.undo(confirmation)
    assert "R3" not in bid.rows


def test_an_added_duty_counts_once_when_the_classifier_learns_to_find_it():
    bid = Bid(ALL[:4], possible=[NOISE])
    mine = replace(NOISE, name="Sound log")
    added = Correction(Verb.ADD, "", (anchor_at(NOISE.citation),), finding=mine)
    bid.append(Entry("", corrections=(added,)))
    assert not bid.register.possible
    bid.reread(ALL)
    assert bid.clauses == {"R1": [1, 2, 3], "R2": [4], "R3": [5]}


def test_a_rejection_does_not_hide_an_addendum_that_demands_the_duty_anew():
    bid = Bid()
    bid.correct(Verb.REJECT, "R1")
    bid.file("addendum", [duty(9, "Daily report", "daily", "addendum")])
    assert sorted(bid.clauses.values()) == [[4], [5], [9]]


def test_a_merge_keeps_the_first_id_and_the_more_frequent_frequency():
    bid = Bid()
    bid.correct(Verb.EDIT, "R1", minutes=MINUTES)
    merge = bid.correct(Verb.MERGE, "R3", "R1")
    row = bid.rows["R3"]
    assert (row.name, row.frequency.value.label) == ("Noise readings", "daily")
    assert [it.value.label for it in row.conflicts] == ["monthly"]
    assert row.effort.minutes == MINUTES
    bid.undo(merge)
    assert bid.clauses == {"R1": [1, 2, 3], "R2": [4], "R3": [5]}


def merged(findings, first, second, edits=()):
    bid = Bid(findings)
    for row, edit in edits:
        bid.correct(Verb.EDIT, row, **edit)
    bid.correct(Verb.MERGE, first, second)
    return bid.rows[first]


def test_a_merge_gives_the_row_that_the_automatic_merge_makes_of_the_same_findings():
    late = Terms(deadline=Cited("by noon"), penalty=Cited("no payment"))
    findings = [DAILY[0], replace(DAILY[1], terms=late), DAILY[2]]
    bid = Bid(findings)
    [automatic] = bid.register.deliverables
    bid.split(findings[1])
    bid.correct(Verb.MERGE, "R2", "R1")
    assert bid.rows["R2"] == replace(automatic, id="R2")
    assert bid.rows["R2"].terms == late


EDITS = st.tuples(
    st.sampled_from(["R1", "R3"]),
    st.fixed_dictionaries(
        {},
        optional={
            "name": st.sampled_from(["Log", "Diary"]),
            "frequency": st.sampled_from(list(LABELS.values())),
            "applies": st.booleans(),
            "condition": st.just("daywork"),
            "count": st.integers(1, 3).map(Range.exactly),
            "minutes": st.integers(1, 3).map(Range.exactly),
        },
    ),
)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(EDITS, max_size=3))
def test_only_the_id_and_the_name_depend_on_the_order_of_a_merge(edits):
    one, other = merged(ALL, "R1", "R3", edits), merged(ALL, "R3", "R1", edits)
    assert replace(one, id=other.id, name=other.name) == other


def test_what_was_said_of_one_row_takes_no_work_from_the_other():
    said = {"applies": False, "frequency": LABELS["annual"], "count": Range.exactly(2)}
    row = merged(ALL, "R3", "R1", [("R3", said)])
    assert (row.applies, row.frequency.value.label, row.effort.count) == (None, "daily", None)


def test_a_split_leaves_a_report_its_contents():
    listing = replace(DAILY[2], terms=Terms(contents=(Cited("weather"), Cited("plant"))))
    bid = Bid([*DAILY[:2], listing])
    bid.split(listing)
    assert bid.rows["R1"].terms.contents == listing.terms.contents


def test_a_split_leaves_one_part_the_type_of_the_whole():
    types = ["daily-report", "other-submittal", "other-submittal"]
    typed = [replace(it, type=type_id) for it, type_id in zip(DAILY, types, strict=True)]
    for finding in typed:
        bid = Bid(typed)
        before = {row.type for row in bid.rows.values()}
        bid.split(finding)
        assert before <= {row.type for row in bid.rows.values()}


def test_what_stays_after_a_split_keeps_the_id_and_takes_its_own_frequency():
    bid = Bid([*DAILY[:2], duty(3, "Daily report", "weekly")])
    bid.correct(Verb.EDIT, "R1", minutes=MINUTES)
    split = bid.split(*DAILY[:2])
    assert bid.clauses == {"R1": [3], "R2": [1, 2]}
    assert [row.frequency.value.label for row in bid.rows.values()] == ["weekly", "daily"]
    assert [row.effort.minutes for row in bid.rows.values()] == [MINUTES, None]
    bid.correct(Verb.EDIT, "R2", name="Other")
    bid.undo(split)
    assert bid.clauses == {"R1": [1, 2, 3]}
    assert bid.rows["R1"].name != "Other"
    assert len(bid.register.unmatched) == 1


def test_a_package_follows_its_parent_through_a_merge_and_ends_with_it():
    bid = Bid()
    bid.correct(Verb.PACKAGE, "R3", "R2")
    bid.correct(Verb.MERGE, "R1", "R2")
    assert bid.rows["R3"].package == "R1"
    bid.correct(Verb.REJECT, "R1")
    assert [(row.id, row.package) for row in bid.rows.values()] == [("R3", None)]


def test_a_reworded_clause_keeps_its_id_and_effort_but_not_a_frequency_read_from_the_old_words():
    bid = Bid()
    bid.correct(Verb.EDIT, "R3", minutes=MINUTES)
    bid.correct(Verb.EDIT, "R3", frequency=LABELS["annual"])
    before = bid.register.deliverables
    copy = [replace(it, citation=replace(it.citation, hash="copy")) for it in ALL[:4]]
    reworded = duty(5, "Noise readings", "weekly", "copy", "Send noise readings weekly.")
    bid.file("copy", [*copy, reworded], supersedes=(("contract", "copy"),))
    [changed] = difference(before, bid.register.deliverables).changed
    assert (changed.id, changed.changes) == (
        "R3",
        ("frequency: annual → weekly", "1 citation reworded"),
    )
    assert bid.rows["R3"].effort.minutes == MINUTES
    assert [it.edit.frequency for it in bid.register.unmatched] == [LABELS["annual"]]


def test_undoing_an_undo_brings_the_entry_back():
    log = [Entry("first"), Entry("second"), Entry("", undoes=2)]
    assert list(in_force(log)) == [1, 3]
    assert list(in_force([*log, Entry("", undoes=3)])) == [1, 2, 4]


MOVES = st.tuples(
    st.sampled_from(["merge", "package", "split", "reject", "edit", "undo"]),
    *[st.integers(0, 9)] * 2,
)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(MOVES, max_size=8))
def test_corrections_double_and_lose_no_duty_and_undoing_them_restores_the_register(
    moves,
):
    bid = Bid()
    first, made = bid.register.deliverables, []
    for move, one, two in moves:
        if not bid.rows:
            break
        row, other = (list(bid.rows)[it % len(bid.rows)] for it in (one, two))
        if move in ("merge", "package") and row != other:
            made.append(bid.correct(Verb(move), row, other))
        elif move in ("reject", "edit"):
            made.append(bid.correct(Verb(move), row, minutes=MINUTES))
        elif move == "split" and len(found := bid.rows[row].findings) > 1:
            made.append(bid.split(found[two % len(found)]))
        elif move == "undo" and made:
            bid.undo(made.pop(one % len(made)))
        cited = sorted(page for pages in bid.clauses.values() for page in pages)
        assert len(cited) == len(set(cited))
        if not any(bid.log[it - 1].corrections[0].verb is Verb.REJECT for it in made):
            assert cited == [1, 2, 3, 4, 5]
        for it in bid.rows.values():
            assert it.package is None or bid.rows[it.package].package is None
    for revision in made:
        bid.undo(revision)
    assert bid.register.deliverables == first
