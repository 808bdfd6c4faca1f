"""The second reader's turn at a stored bid, through the real client."""

import io
import json
import zipfile

import pytest

from reqcore.model.errors import InvalidInputError
from reqcore.model.frequency import LABELS
from reqcore.render.checklist import checklist
from reqcore.render.data import as_json
from reqcore.render.terminal import answer_text
from reqcore.second_reader.endpoint import ReaderError
from reqcore.usecases import assumptions, bids, corrections, revise, second_reader
from reqcore.usecases.checklist import Decision
from reqcore.usecases.checklist import answer as sign_off
from reqcore.usecases.export import export
from reqcore.usecases.undo import undo
from tests.second_reader.builders import USUAL, answer, endpoint_of, ids, reading, texts, typed
from tests.second_reader.server import refusal
from tests.usecases.builders import CONTRACT, addendum, send

MEETING = "The Engineer holds a weekly meeting with the harbour master."
WASTE = {"waste diversion": {"type": "waste-report", "frequency": "monthly"}}
NO_SAFETY = {words: row for words, row in USUAL.items() if "safety" not in words}


@pytest.fixture
def consult(desk, server):
    def run(rows=None, **options):
        if rows is not None:
            server.respond = reading(rows)
        return second_reader.consult(desk, endpoint_of(server, **options), "").analysis

    return run


def period(analysis, type_id):
    [row] = typed(analysis, type_id)
    return row.frequency.value.label


def test_it_groups_drops_adds_and_sets_every_term_in_one_revision_that_undo_reverses(desk, consult):
    before = send(desk, text=f"{CONTRACT}\n2.3 {MEETING}\n").analysis
    assert MEETING not in [it.citation.quote for row in before.deliverables for it in row.findings]
    minutes = {"type": "progress-minutes", "frequency": "weekly", "phase": "design", "sure": False}
    both = {"type": "safety-report", "frequency": "quarterly", "part_of": "progress-report"}
    daily = USUAL["daily construction report"] | {"condition": "daywork"}
    after = consult(
        NO_SAFETY
        | {
            "harbour master": minutes,
            "safety report|waste": both,
            "daily construction report": daily,
        }
    )
    [added], [joined] = typed(after, "progress-minutes"), typed(after, "safety-report")
    assert (added.findings[0].citation.quote, added.frequency.words) == (MEETING, "weekly")
    assert added.terms.phase.value == "design"
    assert added.confidence < joined.confidence
    assert (len(joined.findings), joined.frequency.value) == (2, LABELS["quarterly"])
    assert joined.package == typed(after, "progress-report")[0].id
    assert typed(after, "progress-report")[0].id == typed(before, "progress-report")[0].id
    assert not after.priced(typed(after, "daily-report")[0].id).applies
    assert (len(after.deliverables), after.bid.revision) == (4, 2)
    undone = undo(desk, "", 2).analysis
    assert (undone.deliverables, undone.readers) == (before.deliverables, ())
    assert undone.estimate.cost.mean == before.estimate.cost.mean


def test_nothing_later_asks_again_and_every_output_names_it(desk, first, server, consult):
    settled = consult()
    assumptions.assume(desk, "", "months 7")
    assert revise.rebuilt(desk, "", 2).estimate.cost.mean == settled.estimate.cost.mean
    for data in export(desk, "", ["register.docx", "register.xlsx"]).values():
        with zipfile.ZipFile(io.BytesIO(data)) as package:
            assert any(b"heron-70b" in package.read(it) for it in package.namelist())
    assert as_json(settled)["second_readers"] == ["heron-70b"]
    with pytest.raises(second_reader.NothingToAskError):
        consult()
    assert len(server.bodies) == 1


def test_what_is_shown_is_what_is_sent_and_it_has_nothing_of_the_teams(
    desk, first, server, consult
):
    assumptions.assume(desk, "", "rate 137 EUR")
    [row] = typed(first, "daily-report")
    corrections.edit(desk, "", row.id, {"name": "Our pet name", "note": "Pad this one"})
    _, shown = second_reader.requests_for(desk, endpoint_of(server), "")
    assert not server.bodies
    consult()
    assert json.loads(shown.text) == server.bodies
    for private in ("137", "EUR", "pet name", "Pad this", "quay wall", "breakwater"):
        assert private not in shown.text


def test_the_checklist_shows_both_readings_until_a_person_decides(desk, first, consult):
    after = consult(NO_SAFETY | WASTE)
    shown = " ".join(answer_text(checklist(after, after.checklist)).split())
    assert "Local reading: safety report, weekly, mean" in shown
    assert "heron-70b: no such row" in shown
    assert [it["local"]["type"] for it in as_json(after)["disagreements"]] == ["safety-report"]
    assert any("safety report" in it.citation.quote for it in after.possible)
    restored = sign_off(desk, "", [Decision("safety-report", clause="1")]).analysis
    assert period(restored, "safety-report") == "weekly"
    assert not restored.dissents


def test_peoples_corrections_stand_above_it_whenever_they_were_made(desk, first, server, consult):
    [safety], [waste], [progress] = (
        typed(first, f"{it}-report") for it in ("safety", "waste", "progress")
    )
    corrections.reject(desk, "", waste.id)

    def respond(body):
        corrections.confirm(desk, "", safety.id)  # while the reader is at work
        rarer = {"safety report": {"type": "safety-report", "frequency": "annual"}}
        return answer(body, NO_SAFETY | rarer | WASTE)

    server.respond = respond
    consult()
    after = corrections.edit(desk, "", progress.id, {"frequency": "weekly"}).analysis
    assert (period(after, "safety-report"), period(after, "progress-report")) == ("weekly",) * 2
    assert not typed(after, "waste-report")
    assert not after.unmatched


def test_an_addendum_acts_at_once_and_only_its_own_words_are_asked_about(
    desk, first, server, consult
):
    consult(USUAL | WASTE)
    new = "The Contractor shall submit the daily construction report for each shift."
    local = addendum(
        desk,
        "1. Clause 1.3 is deleted.",
        '2. In clause 1.4, replace "monthly" with "weekly".',
        f"3. {new}",
    ).analysis
    assert not typed(local, "safety-report")
    assert period(local, "waste-report") == "weekly"
    after = consult({"daily-report|each shift": {"type": "daily-report", "frequency": "shift"}})
    assert texts(server.bodies[1]) == [new]
    assert (period(after, "daily-report"), period(after, "waste-report")) == ("shift", "weekly")
    assert typed(after, "daily-report")[0].id == typed(first, "daily-report")[0].id
    without = undo(desk, "", 3).analysis
    periods = [period(without, f"{it}-report") for it in ("daily", "waste", "safety")]
    assert periods == ["daily", "monthly", "weekly"]


def test_an_addendum_may_withdraw_a_row_in_words_of_its_own(desk, first, server, consult):
    consult(USUAL | WASTE)
    addendum(desk, "1. The Employer can do without a monthly report on rubbish.")
    server.respond = lambda body: {"rows": [], "withdrawn": ids(body, "waste-report")}
    after = consult()
    assert {it.type for it in after.deliverables} == {it["type"] for it in USUAL.values()}


def test_a_revised_copy_keeps_its_rulings_and_only_new_words_are_asked(
    desk, first, server, consult
):
    consult(USUAL | {"waste diversion": {"type": "sustainability-report", "frequency": "monthly"}})
    new = "The Contractor shall submit a quarterly quality audit report to the Engineer."
    local = send(desk, "quay wall rev B.txt", f"{CONTRACT}\n2.3 {new}\n", bid="").analysis
    assert local.documents[0].superseded_by
    [kept] = typed(local, "sustainability-report")
    assert kept.findings[0].citation.document == "quay wall rev B.txt"
    after = consult({"audit": {"type": "audit-report", "frequency": "quarterly"}})
    assert texts(server.bodies[1]) == [new]
    assert len(after.deliverables) == 5


@pytest.mark.parametrize(
    ("respond", "cause"),
    [
        (lambda _: refusal(429), "rate-limited"),
        (lambda _: "Sure!", "not the JSON"),
        (reading({}), "plainest local findings"),
        (reading({"report": {"type": "weather-log", "frequency": "once"}}), "plainest"),
        (lambda _: refusal(400, "context length exceeded"), "context is too short"),
    ],
)
def test_a_failure_leaves_the_bid_alone_with_one_line(desk, first, server, consult, respond, cause):
    server.respond = respond
    with pytest.raises(ReaderError, match=f"^The second reader was not used .*{cause}.*stands.$"):
        consult()
    assert bids.show(desk).bid.revision == 1


def test_a_shortlist_that_proves_too_long_is_split_and_its_rows_joined(desk, server, consult):
    again = "1.{0} The Contractor shall submit the monthly progress report to office {0}.\n\n"
    filler = "".join(
        f"3.{n} The {'tide and ' * 60}wind {n} is no matter.\n\n" for n in range(1, 110)
    )
    many = "".join(map(again.format, range(6, 110)))
    send(desk, text=CONTRACT.replace("2 THE SITE", f"{many}2 THE SITE") + f"\n3 SEA\n\n{filler}")
    full = refusal(400, "the request exceeds the context size")
    server.respond = lambda body: full if len(texts(body)) > 90 else answer(body, USUAL)
    [report] = typed(consult(), "progress-report")
    assert len(server.bodies) > 2
    assert len(report.findings) > 50


def test_a_channel_switches_it_off_and_an_undo_keeps_it_from_coming_unasked(
    desk, first, server, consult
):
    def is_due(revision):
        return second_reader.is_due(desk, endpoint_of(server), "", revision)

    second_reader.switch(desk, on=False)
    assert not is_due(1)
    with pytest.raises(InvalidInputError, match="off in this channel"):
        consult()
    assert not server.bodies
    second_reader.switch(desk, on=True)
    assert is_due(1)
    consult()
    undo(desk, "", 2)
    assert not is_due(addendum(desk, "1. Submit a weekly weather report.").revision.number)
    assert consult().readers


def test_a_bid_that_is_locked_meanwhile_stays_as_locked(desk, first, server, consult):
    server.respond = lambda body: bids.lock(desk, "") and answer(body, USUAL)
    with pytest.raises(ReaderError, match="locked meanwhile"):
        consult()
    assert not bids.show(desk).readers


def test_the_whole_job_is_priced_even_for_a_type_that_usually_has_a_phase(first, consult):
    after = consult(USUAL | {"waste diversion": {"type": "work-log", "frequency": "monthly"}})
    [log], [daily] = typed(after, "work-log"), typed(after, "daily-report")
    assert after.priced(log.id).share == 1
    assert daily.terms.phase is None
