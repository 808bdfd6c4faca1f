import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from reqcore.inputs import edits
from reqcore.model.duties import Kind, Phase
from reqcore.model.effort import Range
from reqcore.model.errors import InvalidInputError
from reqcore.model.log import Entry
from reqcore.model.pricing import Assumed, Assumptions
from reqcore.register.fields import FIELDS, as_typed
from reqcore.render.changes import describe_revision
from reqcore.render.whatif import saving
from reqcore.usecases import assumptions, bids, corrections, review, whatif
from reqcore.usecases.desk import NotFoundError
from reqcore.usecases.revise import revise
from reqcore.usecases.search import search_contract
from reqcore.usecases.statement_refs import statement_ref
from reqcore.usecases.undo import undo
from tests.usecases.builders import row, rows

EVERY_FIELD = {
    "name": "Site diary",
    "kind": "submittal",
    "frequency": "every 2 weeks",
    "condition": "daywork",
    "phase": "closeout",
    "applies": "yes",
    "count": "2/3/5",
    "share": "40%",
    "roles": "clerk; 2 scheduler",
    "minutes": "10/20/30",
    "chance": "60%",
    "type": "look-ahead",
    "direct-cost": "450",
    "note": "Ask the planner",
    "recipient": "the Harbour Master",
    "deadline": "by noon on Friday",
    "penalty": "no payment",
}


def test_a_rejection_lowers_the_price_records_its_author_and_can_be_undone(desk, first):
    made = corrections.reject(replace(desk, author="U2"), "", "daily")
    assert made.revision.price.p50 < made.revision.before.p50
    assert "down USD" in describe_revision(made.revision)[0]
    assert [it.author for it in bids.history(desk, "")] == ["U1", "U2"]
    with pytest.raises(NotFoundError, match="no change to undo"):
        undo(desk, "")
    undone = undo(desk, "", 2).analysis
    assert (undone.deliverables, undone.estimate) == (first.deliverables, first.estimate)
    with pytest.raises(InvalidInputError, match="already undone"):
        undo(desk, "", 2)
    assert rows(undo(desk, "", 3).analysis, "daily") == []


def test_every_field_can_be_set_reads_back_and_can_be_emptied(desk, first):
    parent = row(desk, "progress").id
    corrections.edit(desk, "", "daily", EVERY_FIELD | {"package": parent})
    now = row(desk, "site diary")
    assert (now.kind, now.terms.phase.value, now.package) == (
        Kind.SUBMITTAL,
        Phase.CLOSEOUT,
        parent,
    )
    assert (now.effort.count, now.effort.share) == (Range(2, 3, 5), 0.4)
    assert edits.parse_edit(as_typed(now)) == edits.parse_edit(EVERY_FIELD | {"package": parent})
    optional = {field.key: "" for field in FIELDS.values() if field.empty}
    corrections.edit(desk, "", now.id, dict.fromkeys(optional, "n/a"))
    assert optional.items() <= as_typed(row(desk, "site diary")).items()


@pytest.mark.parametrize(
    ("field", "text"),
    [("minutes", "90/60/30"), ("frequency", "now and then-ish"), ("name", " \a"), ("count", "-1")],
)
def test_nonsense_is_refused_with_its_field(field, text):
    with pytest.raises(edits.FieldError) as refusal:
        edits.parse_edit({field: text})
    assert refusal.value.field == field


def test_a_new_frequency_is_not_hidden_by_an_old_count(desk, first):
    corrections.edit(desk, "", "daily", {"count": "300"})
    made = corrections.edit(desk, "", "daily", {"frequency": "monthly"})
    assert made.revision.price.p50 < made.revision.before.p50


def test_rows_merge_and_split(desk, first):
    progress, waste = row(desk, "progress"), row(desk, "waste")
    corrections.merge(desk, "", [progress.id, waste.id])
    assert len(row(desk, "progress").findings) == 3
    with pytest.raises(InvalidInputError, match="rejected or merged"):
        corrections.confirm(desk, "", waste.id)
    with pytest.raises(InvalidInputError, match="leave at least one"):
        corrections.split(desk, "", progress.id, [1, 2, 3])
    corrections.split(desk, "", progress.id, [2], "Skip tally")
    assert row(desk, "skip tally").findings == waste.findings
    assert row(desk, "skip tally").id not in {it.id for it in first.deliverables}


def test_a_missed_duty_is_found_by_search_and_added_with_its_citation(desk, first):
    [hit] = search_contract(desk, "", "eastern CORMORANT")
    assert (hit.citation.clause, hit.row) == ("2.1", "")
    corrections.add(desk, "", hit.ref, {"name": "Bird count", "frequency": "weekly"})
    added = row(desk, "bird count")
    assert (added.findings[0].citation, added.frequency.value.label) == (hit.citation, "weekly")
    assert search_contract(desk, "", "cormorants")[0].row == added.id
    with pytest.raises(InvalidInputError, match=f"already in {added.id}"):
        corrections.add(desk, "", hit.ref)
    corrections.add(desk, "", hit.ref, {"name": "Nest photographs"})
    assert row(desk, "nest photographs").id != row(desk, "bird count").id


def test_a_duty_without_a_citation_can_be_added_edited_and_rejected(desk, first):
    with pytest.raises(InvalidInputError, match="a name and a frequency"):
        corrections.add(desk, "", "", {"name": "Board paper"})
    corrections.add(desk, "", "", {"name": "Board paper", "frequency": "monthly"})
    corrections.edit(desk, "", "board", {"minutes": "60"})
    assert row(desk, "board").effort.minutes == Range(60, 60, 60)
    assert corrections.reject(desk, "", "board").analysis.deliverables == first.deliverables


def test_one_statement_can_be_dismissed_and_a_rejected_one_brought_back(desk, first):
    ref = statement_ref(row(desk, "progress").findings[1].citation)
    corrections.reject(desk, "", ref)
    assert len(row(desk, "progress").findings) == 1
    safety = row(desk, "safety")
    corrections.reject(desk, "", safety.id)
    corrections.confirm(desk, "", statement_ref(safety.findings[0].citation))
    assert (row(desk, "safety").id, row(desk, "safety").confirmed) == (safety.id, True)


def test_review_puts_the_costliest_doubt_first_and_says_when_enough_is_done(desk, first):
    queue = review.queue(desk, "")
    alike = [it.swing for it in queue.doubts if it.concern is queue.doubts[-1].concern]
    assert len(alike) > 1
    assert alike == sorted(alike, reverse=True)
    assert queue.analysis.reviewed == 0
    corrections.edit(desk, "", "waste", {"minutes": "6000/30000/90000"})
    queue = review.queue(desk, "")
    assert 0.8 < queue.analysis.reviewed < 1
    assert row(desk, "waste").id not in {it.ref for it in queue.doubts}


def test_a_possible_finding_is_offered_for_review_and_joins_when_confirmed(desk, first):
    # Make the store look as if the classifier had only half believed in the first duty.
    with desk.store.writing() as db:
        db.execute(
            "UPDATE extractions SET extraction = json_remove(json_set(extraction, '$.possible',"
            " json_array(json_set(extraction -> '$.findings[0]', '$.confidence', 0.4))),"
            " '$.findings[0]')"
        )
    assumptions.reprice(desk, "")
    [doubt] = [it for it in review.queue(desk, "").doubts if it.row is None]
    assert "daily" in doubt.name.lower()
    assert doubt.cost > doubt.swing > 0
    assert corrections.reject(desk, "", doubt.ref).analysis.possible == ()
    undo(desk, "")
    assert corrections.confirm(desk, "", doubt.ref).analysis.possible == ()
    assert row(desk, "daily").confirmed


def test_a_change_made_while_another_is_being_priced_is_kept(desk, first):
    plans = []

    def plan(record):
        plans.append(record.analysis.bid.revision)
        if len(plans) == 1:  # the other person, who would wait here if a lock were held
            with ThreadPoolExecutor(1) as pool:
                pool.submit(corrections.reject, desk, "", "safety").result()
        return Entry("Set months", settings=Assumed(Assumptions(Range.exactly(7)), ("months",)))

    analysis = revise(desk, "", plan).analysis
    assert plans == [1, 2]
    assert (rows(analysis, "safety"), analysis.assumptions.months.likely) == ([], 7)


def test_people_editing_one_row_at_once_all_keep_their_changes(desk, first):
    daily = row(desk, "daily").id
    with ThreadPoolExecutor(4) as pool:
        changes = [{field: EVERY_FIELD[field]} for field in ("name", "roles", "minutes", "share")]
        list(pool.map(lambda values: corrections.edit(desk, "", daily, values), changes))
    effort = row(desk, "site diary").effort
    assert (len(effort.roles), effort.minutes, effort.share) == (2, Range(10, 20, 30), 0.4)
    assert [it.number for it in bids.history(desk, "")] == [1, 2, 3, 4, 5]


def test_a_what_if_is_priced_and_not_stored(desk, first):
    result = whatif.what_if(desk, "", f"drop {row(desk, 'daily').id}")
    assert saving(bids.show(desk), result).headline.startswith("Saves USD")
    assert bids.show(desk).estimate.concessions[0].saving > 0
    assert bids.show(desk) == first


def test_a_correction_or_a_what_if_loads_no_reader_and_no_classifier(desk, first):
    script = """
import sys
from reqcore.cli.main import main
for words in ("edit daily --minutes 30", "reject safety", "whatif extend 2 months", "review"):
    main([*words.split(), "--store", sys.argv[1], "--channel", "T1/C1"], standalone_mode=False)
sys.exit(" ".join({"onnxruntime", "tokenizers", "pypdfium2", "pebble"} & set(sys.modules)) or 0)
"""
    done = subprocess.run([sys.executable, "-c", script, desk.store.path], capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    assert bids.find(desk).revision == 3
