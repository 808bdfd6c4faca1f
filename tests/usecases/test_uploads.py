from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from reqcore.model.bids import Effect
from reqcore.model.effort import Range
from reqcore.model.errors import InvalidInputError, UnreadableFileError
from reqcore.usecases import bids, corrections, originals, uploads
from reqcore.usecases.desk import LockedError
from reqcore.usecases.export import export
from reqcore.usecases.search import search_contract
from reqcore.usecases.undo import undo
from tests.usecases.builders import CONTRACT, VOLUME, addendum, file, row, rows, send

BROKEN = b"%PDF-1.7\nnot really"
REPLACE = (
    "1. Replace clause 1.4 with the following:",
    "The Contractor shall submit a {} waste diversion report to the Engineer.",
)


def names(changes):
    return [it.name.lower() for it in changes]


def test_what_is_stored_is_what_was_priced(desk, first):
    assert bids.show(desk) == first
    assert (first.bid.name, first.bid.revision) == ("quay wall", 1)
    assert len(row(desk, "progress").findings) == 2


def test_a_lone_spreadsheet_and_a_screenshot_are_told_from_contracts(desk):
    contract, sheet = file(desk, "a.txt", VOLUME), file(desk, "a.csv", "name,x\na,1\nb,2\n")
    picture = file(desk, "a.gif", b"GIF89a" + bytes(40))
    assert uploads.lone_sheet([picture, sheet]) == sheet
    assert uploads.lone_sheet([contract]) is uploads.lone_sheet([contract, sheet]) is None
    assert uploads.is_ignored([picture])
    assert not uploads.is_ignored([picture, contract])


def test_a_repeated_request_makes_one_bid_and_gives_the_first_outcome(desk):
    job = replace(desk, request="job 1")
    assert send(job) == send(job)
    assert len(bids.listing(desk)) == 1


def test_two_uploads_at_once_in_one_thread_make_one_bid(desk):
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda it: send(desk, *it, thread="1"), [("a", CONTRACT), ("b", VOLUME)]))
    assert len(bids.listing(desk)) == 1
    assert {it.name for it in bids.show(desk).documents} == {"a", "b"}


def test_a_file_that_fails_is_listed_until_it_is_sent_again_and_read(desk):
    sent = [file(desk, "a.txt", CONTRACT), file(desk, "b.pdf", BROKEN)]
    assert [it.name for it in uploads.receive(desk, sent).analysis.failures] == ["b.pdf"]
    assert send(desk, "b.pdf", VOLUME, bid="").analysis.failures == ()


def test_no_bid_is_made_when_nothing_can_be_read(desk):
    with pytest.raises(UnreadableFileError, match=r"b\.pdf"):
        send(desk, "b.pdf", BROKEN)
    assert bids.listing(desk) == []


def test_the_same_file_again_changes_nothing(desk, first):
    with pytest.raises(InvalidInputError, match="already in this bid"):
        send(desk, "copy.txt", thread="1")
    assert bids.show(desk) == first


def test_an_addendum_gives_what_was_added_and_removed_and_the_change_in_price(desk, first):
    safety = row(desk, "safety")
    made = addendum(desk, "1. Delete clause 1.3 in its entirety.", VOLUME.splitlines()[-1])
    assert [it.id for it in made.revision.difference.removed] == [safety.id]
    assert ["audit" in it for it in names(made.revision.difference.added)] == [True]
    assert made.revision.before.p90 == first.estimate.cost.percentile(90)
    assert made.revision.price.p90 == made.analysis.estimate.cost.percentile(90)
    [amendment] = made.analysis.amendments
    assert (amendment.effect, amendment.accepted) == (Effect.DELETES, None)

    assert rows(corrections.reject(desk, "", "a1").analysis, "safety") == [safety]
    assert rows(corrections.confirm(desk, "", "A1").analysis, "safety") == []


def test_a_replaced_clause_keeps_its_row_and_minutes_through_two_addenda(desk, first):
    waste = row(desk, "waste")
    corrections.edit(desk, "", waste.id, {"minutes": "10/20/30"})
    for number, often in enumerate(("weekly", "quarterly"), 1):
        addendum(desk, REPLACE[0], REPLACE[1].format(often), number=number)
        now = row(desk, "waste")
        assert (now.id, now.frequency.value.label) == (waste.id, often)
        assert now.effort.minutes == Range(10, 20, 30)
    undo(desk, "")
    undo(desk, "")
    assert (row(desk, "waste").id, row(desk, "waste").frequency) == (waste.id, waste.frequency)


def test_deleting_a_replaced_clause_strikes_its_new_duty_and_no_other(desk, first):
    noise = "The Contractor shall submit a weekly noise monitoring report to the Engineer."
    addendum(desk, REPLACE[0], noise, VOLUME.splitlines()[-1])
    made = addendum(desk, "1. Delete clause 1.4.", number=2)
    assert ["noise" in it for it in names(made.revision.difference.removed)] == [True]


def test_a_swapped_frequency_is_applied_and_cites_the_addendum(desk, first):
    addendum(desk, '1. In clause 1.4, replace "monthly" with "quarterly".')
    frequency = row(desk, "waste").frequency
    assert (frequency.value.label, frequency.citation.document) == ("quarterly", "addendum 1.txt")


def test_a_persons_frequency_survives_an_addendum_and_the_clash_is_shown(desk, first):
    corrections.edit(desk, "", "waste", {"frequency": "annual"})
    assert row(desk, "waste").conflicts == ()
    made = addendum(desk, '1. In clause 1.4, replace "monthly" with "weekly".')
    assert row(desk, "waste").frequency.value.label == "annual"
    [changed] = made.revision.difference.changed
    assert "frequency in other clauses: none → weekly" in changed.changes
    corrections.edit(desk, "", "waste", {"frequency": "annual"})
    assert row(desk, "waste").conflicts == ()


def test_a_bid_that_was_once_locked_is_not_dissolved_by_a_move(desk, first):
    other = send(desk, "volume 2.txt", VOLUME).analysis.bid
    bids.lock(desk, other.id)
    bids.unlock(desk, other.id)
    with pytest.raises(LockedError):
        uploads.move(desk, other.id, first.bid.id)


def test_an_order_that_cannot_be_followed_is_shown_and_changes_nothing(desk, first):
    made = addendum(desk, "1. Delete the last three words of clause 1.3.", "2. Delete clause 9.9.")
    assert [(it.applied, it.document) for it in made.analysis.amendments] == [
        (False, "quay wall.txt"),
        (False, ""),
    ]
    assert rows(made.analysis, "safety") == rows(first, "safety")


def test_an_addendum_sent_with_its_contract_is_applied(desk):
    sent = [file(desk, "Addendum 1.txt", "Delete clause 1.3."), file(desk, "main.txt", CONTRACT)]
    analysis = uploads.receive(desk, sent).analysis
    assert (analysis.bid.name, rows(analysis, "safety")) == ("Quay Wall", [])


def test_a_revised_copy_supersedes_the_old_one_and_corrections_follow(desk, first):
    corrections.reject(desk, "", "safety")
    corrections.edit(desk, "", "daily", {"name": "Site diary"})
    [hit] = search_contract(desk, "", "cormorants")
    corrections.add(desk, "", hit.ref, {"name": "Bird count", "frequency": "annual"})
    revised = "Issued for tender.\n\n" + CONTRACT.replace("monthly waste", "weekly waste")
    made = send(desk, "quay wall rev B.txt", revised, thread="1")
    assert [it.superseded_by for it in made.analysis.documents] == ["quay wall rev B.txt", ""]
    difference = made.revision.difference
    assert (difference.added, difference.removed, made.analysis.unmatched) == ((), (), ())
    [changed] = difference.changed
    assert "frequency: monthly → weekly" in changed.changes
    assert row(desk, "bird count").findings[0].citation.document == "quay wall rev B.txt"


def test_of_two_revisions_sent_together_only_the_later_is_priced(desk):
    later = file(desk, "quay wall rev B.txt", CONTRACT.replace("weekly safety", "annual safety"))
    uploads.receive(desk, [later, file(desk, "quay wall rev A.txt", CONTRACT)])
    safety = row(desk, "safety")
    assert (safety.frequency.value.label, len(safety.findings)) == ("annual", 1)


@pytest.mark.parametrize("conformed", [True, False])
def test_an_order_that_comes_with_a_revised_copy_is_followed_once(desk, first, conformed):
    kept = [it for it in CONTRACT.split("\n\n") if not (conformed and "safety" in it)]
    text = "\n\n".join(kept).replace("1.4", "1.3" if conformed else "1.4") + "\nRevision B."
    sent = [
        file(desk, "Addendum 1.txt", "Delete clause 1.3."),
        file(desk, "quay wall v2.txt", text),
    ]
    made = uploads.receive(desk, sent, bid="")
    assert [it.id for it in made.revision.difference.removed] == [rows(first, "safety")[0].id]


@pytest.mark.parametrize("held", [True, False])
def test_an_exhibits_attached_replacement_is_not_struck_in_its_place(desk, held):
    exhibit = "EXHIBIT C\n\n" + CONTRACT.partition("\n\n")[2]
    send(desk, *(("Exhibit C.txt", exhibit) if held else ("volume 2.txt", VOLUME)))
    order = file(desk, "Addendum 1.txt", "Replace Exhibit C with the attached Exhibit C.")
    attached = file(desk, "Exhibit C rev 1.txt", exhibit.replace("weekly safety", "annual safety"))
    uploads.receive(desk, [order, attached], bid="")
    assert row(desk, "safety").frequency.value.label == "annual"


def test_a_swap_that_quotes_one_duty_leaves_the_clauses_others(desk, first):
    old = "monthly waste diversion report"
    addendum(desk, f'1. In clause 1, replace "{old}" with "{old.replace("monthly", "weekly")}".')
    assert [row(desk, it).frequency.value.label for it in ("waste", "progress")] == [
        "weekly",
        "monthly",
    ]


def test_an_exhibit_is_no_longer_missing_once_the_clause_that_cites_it_is_deleted(desk):
    text = CONTRACT.replace("safety report", "safety report in the form of Exhibit C")
    assert "Exhibit C" in [it.name for it in send(desk, text=text).analysis.gaps]
    gaps = addendum(desk, "1. Delete clause 1.3.").analysis.gaps
    assert "Exhibit C" not in [it.name for it in gaps]


def test_an_exported_workbook_among_contracts_is_not_read_as_one(desk, first):
    workbook = file(desk, "r.xlsx", export(desk, "", ["register.xlsx"])["register.xlsx"])
    made = uploads.receive(desk, [workbook, file(desk, "volume 2.txt", VOLUME)], bid="")
    assert [it.name for it in made.analysis.documents] == ["quay wall.txt", "volume 2.txt"]
    assert ["Send it alone" in it for it in made.revision.notes] == [True]


def test_undoing_a_second_copy_does_not_revive_the_first_beside_the_third(desk, first):
    for letter in "BC":
        send(desk, f"quay wall rev {letter}.txt", f"{CONTRACT}\nRevision {letter}.", thread="1")
    documents = undo(desk, "", 2).analysis.documents
    assert [it.name for it in documents if not it.superseded_by] == ["quay wall rev C.txt"]


def test_a_volume_moves_to_the_recent_bid_with_its_corrections_thread_and_file(
    desk, first, tmp_path
):
    second = send(desk, "volume 2.txt", VOLUME, thread="2").analysis.bid
    corrections.edit(desk, second.id, "R1", {"name": "Audit pack"})
    assert uploads.recent_bid(desk, second.id) == first.bid
    job = replace(desk, request="move")
    assert uploads.move(job, second.id, first.bid.id) == uploads.move(job, second.id, first.bid.id)
    assert [bid.id for bid, _ in bids.listing(desk)] == [first.bid.id]
    assert bids.in_thread(desk, "2").id == first.bid.id
    assert row(desk, "audit pack").id not in {it.id for it in first.deliverables}
    saved = originals.save_originals(desk, "", tmp_path / "out")
    assert [it.read_text() for it in saved] == [CONTRACT, VOLUME]


def test_a_bid_is_read_again_only_on_request_and_keeps_its_corrections(desk, first):
    with pytest.raises(InvalidInputError, match="already read"):
        uploads.reread(desk, "")
    # Make the store look as if an older model had read the bid.
    model = first.documents[0].model
    with desk.store.writing() as db:
        db.execute("UPDATE extractions SET model = 'older'")
        db.execute("UPDATE revisions SET entry = replace(entry, ?, 'older')", [model])
    corrections.reject(desk, "", "safety")
    before = corrections.edit(desk, "", "daily", {"minutes": "30"}).analysis
    assert before.documents[0].model == "older"
    after = uploads.reread(desk, "").analysis
    assert (after.documents[0].model, after.deliverables) == (model, before.deliverables)
    assert undo(desk, "").analysis.documents[0].model == "older"
