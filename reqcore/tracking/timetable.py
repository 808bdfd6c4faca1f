"""Each row of an awarded bid with its owner and its due dates, or the reason why it has none."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date
from functools import cache, cached_property

from reqcore.extract.occasions import MARKS
from reqcore.extract.terms import is_trade_section
from reqcore.language.due_dates import Counted, Event, NamedDays, Offset, Rule
from reqcore.model.award import Completion, Owner
from reqcore.model.bids import Analysis
from reqcore.model.documents import Citation
from reqcore.model.duties import Deliverable, Occasion, Phase
from reqcore.model.errors import ReqcostError
from reqcore.model.frequency import Frequency, Unit
from reqcore.model.log import handed_on
from reqcore.model.pricing import Origin, Provenance
from reqcore.price.calendar import PHASES, WARRANTY_MONTHS, WHOLE_JOB
from reqcore.price.work import Work, Workload
from reqcore.tracking.deadlines import Deadline, deadlines_of, typed_deadline, typed_span
from reqcore.tracking.recurrence import Due, Series, due_on, fits
from reqcore.tracking.workdays import DAY, last_day, workdays_of

ONCE = "once"  # the key of a duty that does not recur
DOUBTFUL = 0.5  # below this chance, the duty itself is a guess
STALE = 366 * DAY  # a contract's date this long before the start is of another time
# The type that is handed in on each occasion. Minutes follow their meeting, and so do not date it.
_OCCASIONS: dict[Occasion, str] = {
    occasion: it for it, occasion in MARKS.items() if occasion is not Occasion.MEETING
}


class NotAwardedError(ReqcostError):
    def __init__(self, name: str) -> None:
        super().__init__(f"{name} is not awarded. Once it is won, use `award` with its start date.")


@dataclass(frozen=True, slots=True)
class Duty:
    row: Deliverable
    owner: Owner | None
    role: str  # that does most of the work
    dues: tuple[Due, ...] = ()
    deadline: str = ""  # the words that its dates follow
    citation: Citation | None = None
    guesses: tuple[str, ...] = ()  # what its dates rest on, besides the contract
    undated: str = ""  # why it has no dates
    carrier: str = ""  # the row that it is made and handed in with
    period: Frequency | None = None
    absorbed: tuple[str, ...] = ()  # the rows that were merged into it since the award

    def records(self, done: Iterable[Completion]) -> list[Completion]:
        return [it for it in done if it.row == self.row.id or it.row in self.absorbed]


class Timetable:
    def __init__(self, analysis: Analysis) -> None:
        if not analysis.award:
            raise NotAwardedError(analysis.bid.name)
        self.analysis, self.award = analysis, analysis.award
        self.workdays = workdays_of(self.award.dates, analysis.assumptions)
        self.start = self.award.dates.start
        self._job = Workload(analysis.deliverables, analysis.assumptions)
        self._owners = dict(self.award.owners)
        self._joined = dict(self.award.joined)
        self._duties: dict[str, Duty] = {}
        self._dues = cache(Series.dues)  # most rows share a few series
        self.finish, self.finish_guess = self._finish()

    def _finish(self) -> tuple[date, str]:
        duration = self._job.duration
        if given := self.award.dates.finish:
            return max(given, self.start), ""
        if days := self.analysis.assumptions.working_days:
            finish = self.workdays.plus(self.start - DAY, round(days.likely))
        else:
            finish = last_day(self.start, duration.months.likely)
        if duration.origin is Origin.USER and duration.months.minimum == duration.months.maximum:
            return finish, ""
        source = {Origin.USER: "the likely", Origin.CONTRACT: "the contract's"}
        return finish, f"completion is from {source.get(duration.origin, 'an assumed')} duration"

    @cached_property
    def heirs(self) -> dict[str, str]:
        """The row that now holds each one that was merged away."""
        heirs: dict[str, str] = {}
        for old, new in self.award.merged:
            heirs = handed_on(heirs, old, new)
        rows = self._job.rows
        return {old: new for old, new in heirs.items() if new in rows and old not in rows}

    @cached_property
    def duties(self) -> list[Duty]:
        return [self.duty(row.id) for row in self.analysis.deliverables]

    @property
    def dated(self) -> list[Duty]:
        """Without the parts that go in with another row."""
        return [it for it in self.duties if it.dues and not it.carrier]

    @property
    def undated(self) -> list[Duty]:
        return [it for it in self.duties if not it.dues]

    def parts_of(self, row: str) -> list[Duty]:
        return [it for it in self._parts if it.carrier == row]

    @cached_property
    def _parts(self) -> list[Duty]:
        return [self.duty(it.id) for it in self.analysis.deliverables if it.package]

    def duty(self, row_id: str) -> Duty:
        if row_id not in self._duties:
            work = self._job.work(self._job.rows[row_id])
            row, stated = work.row, work.row.terms.deadline
            cited = (stated.citation if stated else None, *(it.citation for it in row.findings))
            bare = Duty(
                row,
                self._owners.get(row.id),
                max(work.roles, key=lambda it: it.weight).name,
                deadline=stated.value if stated else "",
                citation=next(filter(None, cited), None),
                absorbed=tuple(old for old, heir in self.heirs.items() if heir == row_id),
            )
            self._duties[row_id] = bare  # what two rows that lean on each other will find
            duty = self._dated(bare, work)
            if duty.period and not (duty := self._trimmed(duty)).dues:
                duty = replace(bare, undated="none falls within its dates")
            if duty.dues and work.chance < DOUBTFUL:
                duty = _guessing(duty, "the duty itself is in doubt")
            self._duties[row_id] = duty
        return self._duties[row_id]

    def joined_late(self, row_id: str) -> date | None:
        """The day on which a row came into the job, if that was under way."""
        day = self._joined.get(row_id)
        return day if day and day > self.start else None

    def _trimmed(self, duty: Duty) -> Duty:
        """A series runs from when its row came, and no more often than a person has counted."""
        row, since = duty.row, self.joined_late(duty.row.id)
        if since and not typed_span(row)[0]:
            duty = replace(duty, dues=tuple(it for it in duty.dues if it.day >= since))
            duty = _guessing(duty, "it is taken to run from the day that it was added")
        count = row.effort.count
        return replace(duty, dues=duty.dues[: round(count.likely)]) if count else duty

    def _dated(self, duty: Duty, work: Work) -> Duty:
        row, unit = work.row, work.row.frequency.value.unit
        if not work.applies:
            return replace(duty, undated=_why_outside(row))
        if row.package in self._job.rows and (carried := self._with_package(duty, work)):
            return carried
        if unit is Unit.ONCE:
            return self._once(duty)
        if unit is Unit.CONTINUOUS:
            return replace(duty, undated="it is kept up to date all through")
        if work.count.period is None:
            how = "an event calls for it" if unit is Unit.EVENT else "no period is stated"
            return replace(duty, undated=how)
        return self._recurring(duty, work, work.count.period)

    def _with_package(self, duty: Duty, work: Work) -> Duty | None:
        """A part that is due as often as its package has its dates."""
        package = self.duty(str(work.row.package))
        is_once = {it.row.frequency.value.unit for it in (duty, package)} == {Unit.ONCE}
        as_often = is_once or (work.count.period and work.count.period == package.period)
        if not (package.dues and as_often) or typed_deadline(work.row):
            return None
        # One that keeps its whole effort is still a job of its own, as a schedule update is.
        carrier = (package.carrier or package.row.id) if work.minutes.is_increment else ""
        owner = duty.owner or (package.owner if carrier else None)
        return replace(_following(duty, package), carrier=carrier, owner=owner)

    def _once(self, duty: Duty) -> Duty:
        def is_dated(rule: Rule) -> bool:
            return self._day_of(duty.row, rule) is not None

        found = deadlines_of(self.analysis, duty.row, is_dated)
        if not found:
            why = "its deadline hangs on an event with no date" if duty.deadline else "no deadline"
            return replace(duty, undated=why)
        due, guess = self._one_due(ONCE, duty.row, found[0])
        is_its_own = not duty.deadline or found[0].citation in (None, duty.citation)
        rival = "" if is_its_own or found[1:] else f'the contract also says "{duty.deadline}"'
        return _guessing(self._by(replace(duty, dues=(due,)), found), guess, rival)

    def _one_due(self, key: str, row: Deliverable, deadline: Deadline) -> tuple[Due, str]:
        dated = self._day_of(row, deadline.timing.rule)
        assert dated
        return due_on(key, dated[0], deadline.timing.at, self.workdays), dated[1]

    def _day_of(self, row: Deliverable, rule: Rule) -> tuple[date, str] | None:
        """The day that a rule gives for something done once, and what is guessed in it."""
        if isinstance(rule, date):
            return (rule, "") if rule > self.start - STALE else None
        if not isinstance(rule, Offset) or rule.event not in self._events:
            return None
        if rule.event is Event.WORK and is_trade_section(row.group):
            return None
        day, guess = self._events[rule.event]
        try:
            day = self.workdays.offset(day, rule)
        except (OverflowError, ValueError):  # such as "9999 years after award"
            return None
        return (day, guess) if day > self.start - 2 * STALE else None

    @cached_property
    def _events(self) -> dict[Event, tuple[date, str]]:
        signed, told = self.award.dates.signed, min(self.award.budget.day, self.start)
        at_start = self.start, "work on site is taken to begin at the start"
        testing = self.start + (self.finish - self.start) * PHASES[Phase.COMMISSIONING].start
        return {
            Event.SIGNING: (signed, "") if signed else (told, "the day of signing is not given"),
            Event.NOTICE_TO_PROCEED: (self.start, ""),
            Event.MOBILISATION: at_start,
            Event.WORK: at_start,
            Event.COMMISSIONING: (testing, "the day of start-up is assumed"),
            Event.COMPLETION: (self.finish, self.finish_guess),
            Event.ACCEPTANCE: (self.finish, "its event is taken to fall on completion"),
        }

    def _recurring(self, duty: Duty, work: Work, period: Frequency) -> Duty:
        row = duty.row
        first, last, span_guess = self._span(work)
        found = deadlines_of(self.analysis, row, lambda rule: fits(rule, period))
        if not found and (host := self._host(row, period)):
            return _following(duty, host)
        guess = ""
        if not found:
            found, guess = self._unfitting(row, period)
        timing = found[0].timing if found else None
        words = f"{row.frequency.words} {timing.words if timing else ''}".lower()
        shifts, looks_ahead = self.analysis.assumptions.shifts, row.type == "look-ahead"
        series = Series(
            period, first, last, self.workdays, shifts, looks_ahead, "calendar" in words
        )
        dues = self._dues(series, timing.rule, timing.at) if timing else self._dues(series, None)
        if opening := self._opening(row):
            dues = [opening, *(it for it in dues if it.day > opening.day)]
        is_assumed = work.count.source is Provenance.PLACEHOLDER or row.ambiguous
        period_guess = f"it is taken to be {period}" if is_assumed else ""
        duty = replace(duty, dues=tuple(dues), period=period, deadline=typed_deadline(row))
        return _guessing(self._by(duty, found), period_guess, guess, span_guess)

    def _unfitting(self, row: Deliverable, period: Frequency) -> tuple[list[Deadline], str]:
        """What stands in for a deadline that dates each submission."""
        if period == Frequency(period.unit, period.count) and period.unit in (Unit.DAY, Unit.SHIFT):
            guess = ""
        else:
            guess = "no day is stated, so it is put at the end of its period"
        if bare := deadlines_of(self.analysis, row, lambda it: _counts_from(it, Event.UNSTATED)):
            return bare[:1], "its days are counted from the end of its period"
        if (typed := typed_deadline(row)) and not any(typed_span(row)):
            return [], f'"{typed}" gives no date, so it is put at the end of its period'
        return [], guess

    def _opening(self, row: Deliverable) -> Due | None:
        """The first of a series, as in "within 30 days of the start, and monthly thereafter"."""
        starts = Event.NOTICE_TO_PROCEED, Event.SIGNING
        for it in deadlines_of(self.analysis, row, lambda rule: _counts_from(rule, *starts)):
            clause = it.citation.quote if it.citation else typed_deadline(row)
            if "thereafter" in clause.lower() and self._day_of(row, it.timing.rule):
                return self._one_due("first", row, it)[0]
        return None

    def _host(self, row: Deliverable, period: Frequency) -> Duty | None:
        """The row that this one goes with, as in "with each application for payment"."""
        types = {_OCCASIONS.get(it.occasion.value) for it in row.findings if it.occasion}
        if typed_deadline(row) or not types - {None, row.type}:
            return None
        hosts = (
            self.duty(it.id) for it in self._job.rows.values() if it.type in types - {row.type}
        )
        return next((it for it in hosts if it.dues and it.period == period), None)

    def _span(self, work: Work) -> tuple[date, date, str]:
        """The days for which a row runs."""
        window, days = work.count.window, (self.finish - self.start).days
        if window is None:
            first = self.finish + DAY
            last, guess = last_day(first, WARRANTY_MONTHS), "the warranty is taken to last a year"
        else:
            first, last = (self.start + DAY * round(days * it) for it in (window.start, window.end))
            guess = "" if window == WHOLE_JOB else "the dates of its phase are assumed"
        typed_first, typed_last = typed_span(work.row)
        if typed_first or typed_last:
            most = self.finish + 30 * STALE  # a slip in a year must not make a million dates
            first = max(typed_first, self.start - STALE) if typed_first else self.start
            return first, min(typed_last or self.finish, most), ""
        return first, last, guess

    def _by(self, duty: Duty, found: list[Deadline]) -> Duty:
        """With the words of the deadline that counts, and the doubts about it."""
        if not found:
            return duty
        first, rule = found[0], found[0].timing.rule
        addenda = {it.hash for it in self.analysis.documents if it.addendum}
        rival = next((it for it in found if it.timing.rule != rule), None)
        if not first.citation or first.citation.hash in addenda:
            rival = None
        dates = self.award.dates
        unlisted = self.analysis.assumptions.holidays and not (dates.region or dates.days_off)
        words = typed_deadline(duty.row) or first.timing.words
        return _guessing(
            replace(duty, deadline=words, citation=first.citation or duty.citation),
            f'the contract also says "{rival.timing.words}"' if rival else "",
            "the holidays are not given" if unlisted and _is_in_working_days(rule) else "",
        )


def _why_outside(row: Deliverable) -> str:
    if row.applies is False:
        return "it is switched out"
    condition = row.terms.condition
    return f"only in case of {condition.value}" if condition else f"only if {row.package} is due"


def _following(duty: Duty, other: Duty) -> Duty:
    words = f"with {other.row.id} {other.row.name}"
    return replace(
        duty, dues=other.dues, deadline=words, guesses=other.guesses, period=other.period
    )


def _guessing(duty: Duty, *guesses: str) -> Duty:
    return replace(duty, guesses=tuple(dict.fromkeys(filter(None, (*duty.guesses, *guesses)))))


def _counts_from(rule: Rule, *events: Event) -> bool:
    return isinstance(rule, Offset) and rule.event in events


def _is_in_working_days(rule: Rule) -> bool:
    parts = rule.days if isinstance(rule, NamedDays) else [rule] if isinstance(rule, Offset) else []
    return any(it.counted is not Counted.CALENDAR for it in parts)
