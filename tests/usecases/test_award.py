import io
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import date, timedelta

import pytest
from icalendar import Calendar
from openpyxl import load_workbook

from reqcore.model.award import Owner
from reqcore.model.errors import InvalidInputError, UnreadableFileError
from reqcore.render.exports import AWARD_NAMES
from reqcore.store import channels
from reqcore.store.database import Store
from reqcore.tracking.budget import accounts
from reqcore.tracking.outstanding import outstanding, still_open
from reqcore.tracking.timetable import NotAwardedError
from reqcore.usecases import assumptions, award, bids, corrections, done, registers, uploads
from reqcore.usecases.actuals import channel_actuals, forget_actuals, import_actuals
from reqcore.usecases.desk import NotFoundError
from reqcore.usecases.done import AlreadyDoneError, Which
from reqcore.usecases.export import export, for_export
from reqcore.usecases.export_folder import write_exports
from reqcore.usecases.undo import undo
from tests.tracking.builders import REGISTER
from tests.usecases.builders import addendum, file, row, send

START = {"start": "2027-03-01"}


def typed_bid(desk):
    source = file(desk, "quay.csv", REGISTER)
    return registers.start_from_register(desk, source, settings_text="months 12 rate 100").analysis


@pytest.fixture
def job(desk):
    return award.award(desk, typed_bid(desk).bid.id, START).analysis


def events(desk):
    data = export(desk, "", ["calendar.ics"])["calendar.ics"]
    return {str(it["uid"]): it for it in Calendar.from_ical(data).walk("VEVENT")}


def cancelled(found):
    return {uid for uid, it in found.items() if it["status"] == "CANCELLED"}


def account(desk, ref):
    job = done.load_job(desk)
    return next(it for it in accounts(job.timetable, job.done) if it.row == ref)


def test_nothing_shows_before_the_award(desk):
    typed_bid(desk)
    for name in AWARD_NAMES:
        with pytest.raises(NotAwardedError):
            export(desk, "", [name])
    with pytest.raises(NotAwardedError):
        done.mark_done(desk, "", "R1", "45")
    with pytest.raises(InvalidInputError, match="start date"):
        award.award(desk, "", {})


def test_a_locked_bid_is_awarded_as_submitted_and_a_mistake_locks_it_again(desk):
    typed_bid(desk)
    locked = bids.lock(desk, "").analysis
    won = award.award(desk, "", START).analysis
    assert (won.bid.locked, won.estimate) == (False, locked.estimate)
    in_price = sum(it.cost for it in won.award.budget.lines if it.in_price)
    assert in_price == pytest.approx(locked.estimate.cost.mean, rel=0.01)
    issued = events(desk)
    done.mark_done(desk, "", "R2", "45")
    back = award.withdraw(desk, "").analysis
    assert (back.bid.locked, back.award, back.estimate) == (True, None, locked.estimate)
    assert cancelled(events(desk)) == set(issued)
    assert channel_actuals(desk) == []


def test_an_addendum_moves_the_calendar_and_the_forecast_but_not_the_budget(desk, first):
    frozen = award.award(desk, "", START).analysis.award.budget
    safety, before = row(desk, "safety").id, events(desk)
    after = addendum(desk, "1. Clause 1.3 is deleted.").analysis
    assert after.award.budget == frozen
    assert cancelled(events(desk)) == {it for it in before if f"-{safety}-" in it} != set()
    gone = account(desk, safety)
    assert (gone.budget.hours > 0, gone.forecast.hours) == (True, 0)
    undo(desk, "")
    again = events(desk)
    assert (set(again), cancelled(again)) == (set(before), set())
    assert all(it["sequence"] > before[uid]["sequence"] for uid, it in again.items())


def test_a_corrected_start_keeps_the_ids_and_what_is_done(desk, job):
    before, stem = events(desk), f"{job.bid.id}-R1-"
    done.mark_done(desk, "", "R1", "5 h", Which("5 May 2027"))
    assert award.award(desk, "", {"start": "2027-04-01"}).analysis.award.budget == job.award.budget
    after = events(desk)
    assert cancelled(after) == {f"{stem}2027-03@reqcost"}
    assert set(after) - set(before) == {f"{stem}2028-03@reqcost"}
    assert done.mark_done(desk, "", "R1")[1][0].due == date(2027, 6, 4)
    assert assumptions.assume(desk, "", "start 3 May 2027").analysis.award.dates.start.day == 3
    with pytest.raises(InvalidInputError, match="cannot finish"):
        award.award(desk, "", {"finish": "2027-01-01"})


def test_the_files_name_the_owner_and_list_the_undated_apart(desk, job):
    award.assign(desk, "", ["R1"], Owner("=Dana"))
    done.mark_done(desk, "", "R2", "90")
    files = export(desk, "", AWARD_NAMES)
    book = load_workbook(io.BytesIO(files["calendar.xlsx"]))
    monthly, _, photos = list(book["Deliverables"].values)[1:]
    assert (monthly[2], monthly[4].date(), photos[2]) == ("=Dana", date(2027, 4, 5), "=Dana")
    assert [it[0] for it in book["No date"].values] == ["Row", "R4"]
    assert "USD" not in str([list(sheet.values) for sheet in book])
    lines = {it[0]: it for it in load_workbook(io.BytesIO(files["budget.xlsx"]))["Budget"].values}
    assert (lines["R2"][3], lines["R2"][7]) == pytest.approx((1.5, 150))
    assert award.assign(desk, "", ["R1"], None).analysis.award.owners == ()


def test_the_budget_names_an_owner_who_recorded_a_time_in_slack(desk, job):
    award.assign(desk, "", ["R2"], Owner("Dana", "U042"))
    done.mark_done(replace(desk, author="U042"), "", "R2", "90")
    book = load_workbook(io.BytesIO(export(desk, "", ["budget.xlsx"])["budget.xlsx"]))
    assert list(book["Records"].values)[1][-2:] == (90, "Dana")


def test_each_export_is_known_again_whether_or_not_it_was_saved_since(desk, job, tmp_path):
    analysis, tracked = for_export(desk, "", AWARD_NAMES)
    paths = write_exports(analysis, tmp_path / "out", AWARD_NAMES, tracked)
    assert write_exports(analysis, tmp_path / "out", AWARD_NAMES, tracked) == paths
    for path in paths:
        saved = io.BytesIO(path.read_bytes().replace(b"\r\n", b"\n"))
        if path.suffix == ".xlsx":
            load_workbook(path).save(saved := io.BytesIO())
        for data in (path.read_bytes(), saved.getvalue()):
            source = file(desk, path.name, data)
            with pytest.raises(UnreadableFileError, match="is an export of reqcost"):
                uploads.lone_sheet([source]) or uploads.receive(desk, [source])
    with pytest.raises(UnreadableFileError, match="is an export of reqcost"):
        import_actuals(desk, source)
    paths[0].write_bytes(paths[0].read_bytes().replace(b"Site diary", b"Our diary"))
    assert write_exports(analysis, tmp_path / "out", ["calendar.ics"])[0].name == "calendar-2.ics"


def test_done_moves_a_submission_out_of_what_is_overdue(desk, job):
    def late():
        now = done.load_job(desk)
        found = outstanding(now.timetable, now.done, date(2027, 4, 6))
        return {it.duty.row.id: (len(it.overdue), len(it.coming)) for it in found}

    assert late() == {"R1": (1, 0), "R2": (25, 5)}
    done.mark_done(desk, "", "R1")
    done.mark_done(desk, "", "diary", "30", Which("2027-04-04", through=True))
    assert late() == {"R2": (1, 5)}
    corrections.edit(desk, "", "R1", {"frequency": "weekly", "deadline": "on Fridays"})
    assert late()["R1"] == (0, 1)
    done.mark_undone(desk, "", "R2")
    assert late()["R2"] == (25, 5)
    with pytest.raises(NotFoundError, match="not due on 6 March 2027, but on"):
        done.mark_done(desk, "", "R2", "30", Which("2027-03-06"))


def test_of_several_who_press_done_at_once_one_is_recorded(desk, job):
    def press(author):
        try:
            return done.mark_done(
                replace(desk, author=author), "", "R2", "30", Which(key="2027-03-01")
            )
        except AlreadyDoneError as error:
            return error.earlier.author

    with ThreadPoolExecutor(4) as pool:
        told = [it for it in pool.map(press, "ABCD") if isinstance(it, str)]
    [record] = done.load_job(desk).done
    assert told == [record.author] * 3


def test_a_request_that_runs_again_changes_nothing(desk, job):
    for request in ("a", "a", "b"):
        done.mark_done(replace(desk, request=request), "", "R4", "30")
    assert len(done.load_job(desk).done) == 2
    for _ in range(2):
        done.mark_undone(replace(desk, request="c"), "", "R4")
    assert [it.batch for it in done.load_job(desk).done] == ["a"]


def test_the_forecast_follows_the_pace_and_a_wrong_time_can_be_corrected(desk, job):
    fresh = account(desk, "R1")
    assert (fresh.forecast.hours, fresh.spent.hours) == (fresh.budget.hours, 0)
    done.mark_done(desk, "", "R1", "9000")
    done.correct_time(desk, "", "R1", "15 h")
    report, photos = account(desk, "R1"), account(desk, "R3")
    assert report.spent.hours + photos.spent.hours == pytest.approx(15)
    assert report.spent.cost == pytest.approx(100 * report.spent.hours)
    pace = (report.spent.hours + 2 * 10) / 3
    assert report.forecast.hours == pytest.approx(report.spent.hours + 11 * pace)
    with pytest.raises(InvalidInputError, match="made with R1"):
        done.mark_done(desk, "", "R3")
    assumptions.assume(desk, "", "currency EUR rate 7")
    assert account(desk, "R1").spent == report.spent


def test_the_next_bid_rests_on_the_recorded_times_until_they_are_forgotten(desk, job):
    done.mark_done(desk, "", "R2", "3 h", Which("2027-03-31", through=True))
    later = typed_bid(desk).priced("R2")
    assert later.source == "history"
    assert job.priced("R2").minutes.likely < later.minutes.likely < 180
    assert done.load_job(desk).timetable.analysis.bid.id == job.bid.id
    assert forget_actuals(desk) == 22
    assert typed_bid(desk).priced("R2").minutes == job.priced("R2").minutes
    assert account(desk, "R2").spent.hours == 66


def test_the_records_follow_a_channel_and_a_backup_and_go_with_their_bid(desk, job, tmp_path):
    done.mark_done(replace(desk, author="Zebedee"), "", "R2", "45")
    events(desk)
    channels.change_id(desk.store, desk.channel, "C2")
    moved = replace(desk, channel=replace(desk.channel, id="C2"))
    desk.store.backup(tmp_path / "copy.db")
    with Store(tmp_path / "copy.db") as copy:
        assert [it.minutes for it in channel_actuals(replace(moved, store=copy))] == [45]
    other = send(moved).analysis.bid.id
    with pytest.raises(InvalidInputError, match="is awarded"):
        uploads.move(moved, job.bid.id, other)
    bids.delete(moved, job.bid.id)
    held = b"".join(it.read_bytes() for it in tmp_path.glob("reqcost.db*"))
    assert not [it for it in (b"Zebedee", b"Site diary") if it in held]


def test_a_row_that_comes_while_the_job_runs_is_due_from_then_on(desk):
    typed_bid(desk)
    corrections.edit(desk, "", "R1", {"condition": "daywork"})
    today = date.today()
    start = today - timedelta(weeks=26)
    award.award(desk, "", {"start": str(start)})
    corrections.reject(desk, "", "R2")
    undo(desk, "")
    corrections.edit(desk, "", "R1", {"applies": "yes"})
    corrections.add(desk, "", "", {"name": "Tide log", "frequency": "weekly", "minutes": "60"})
    now, tides = done.load_job(desk), row(desk, "tide").id
    late = {it.duty.row.id for it in outstanding(now.timetable, (), today) if it.overdue}
    assert late == {"R2"}
    assert now.timetable.duty("R3").dues == now.timetable.duty("R1").dues
    assert account(desk, tides).forecast.hours == pytest.approx(26, abs=2)
    corrections.edit(desk, "", tides, {"count": "3"})
    assert len(done.load_job(desk).timetable.duty(tides).dues) == 3
    corrections.edit(desk, "", tides, {"deadline": f"every Friday from {start}"})
    assert done.load_job(desk).timetable.duty(tides).dues[0].day < start + timedelta(weeks=2)


def test_the_day_that_marked_a_submission_corrects_it_and_takes_it_back(desk, job):
    saturday = Which("5 June 2027")
    assert done.mark_done(desk, "", "R1", "5 h", saturday)[1][0].due == date(2027, 6, 4)
    fixed = done.correct_time(desk, "", "R1", "2 h", saturday)[1]
    assert sum(it.minutes for it in fixed) == pytest.approx(120)
    assert done.mark_undone(desk, "", "R1", saturday)[0].done == ()


def test_a_row_without_dates_keeps_the_day_that_is_given_and_refuses_a_span(desk, job):
    with pytest.raises(InvalidInputError, match="one at a time"):
        done.mark_done(desk, "", "R4", "30", Which("9 June 2027", through=True))
    done.mark_done(desk, "", "R4", "30", Which("9 June 2027"))
    done.mark_done(desk, "", "R4", "40")
    left = done.mark_undone(desk, "", "R4", Which("9 June 2027"))[0].done
    assert [it.minutes for it in left] == [40]


def test_a_merge_hands_on_the_owner_and_what_is_done_until_it_is_undone(desk, first):
    def standing(ref):
        job = done.load_job(desk)
        duty = job.timetable.duty(ref)
        return duty.owner, len(duty.dues) - len(still_open(duty, job.done)), account(desk, ref).done

    progress, waste = row(desk, "progress").id, row(desk, "waste").id
    award.award(desk, "", START)
    award.assign(desk, "", [waste], Owner("Dana"))
    done.mark_done(desk, "", waste, "60", Which("2027-05-31", through=True))
    corrections.merge(desk, "", [progress, waste])
    assert standing(progress) == (Owner("Dana"), 3, 3)
    gone = account(desk, waste)
    assert (gone.remark, gone.forecast.hours) == (f"merged into {progress}", 0)
    undo(desk, "")
    assert (standing(progress), standing(waste)) == ((None, 0, 0), (Owner("Dana"), 3, 3))


def test_work_done_on_a_typed_row_is_taken_back_from_the_row_that_it_went_into(desk, job):
    done.mark_done(desk, "", "R4", "30")
    corrections.merge(desk, "", ["R2", "R4"])
    assert (account(desk, "R2").done, account(desk, "R4").remark) == (1, "merged into R2")
    assert done.mark_undone(desk, "", "R2")[0].done == ()


def test_a_bare_undo_after_work_was_marked_leaves_the_award(desk, job):
    done.mark_done(desk, "", "R2", "45")
    with pytest.raises(InvalidInputError, match=r"`undone R2`.*`undo 2`"):
        undo(desk, "")
    assert not undo(desk, "", 2).analysis.award
