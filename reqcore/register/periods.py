"""How often a row is due, from all of its statements and the occasions that they are tied to."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from reqcore.extract.classifier.trees import Judge
from reqcore.extract.occasions import MARKS
from reqcore.language.frequency import mentions
from reqcore.model.duties import DETAIL, Cited, Finding, Kind, Occasion, Period, Rival
from reqcore.model.frequency import LABELS, UNFIXED, Frequency, Unit
from reqcore.register.testimony import Testimony, belief_of, weight

Calendar = Mapping[Occasion, Cited[Frequency]]

_BEYOND_DOUBT = 0.75  # that a clause's period is its duty's
_LEAST_RIVAL = 0.1


@dataclass(frozen=True, slots=True)
class PeriodOption:
    """A frequency that a row may have."""

    row: Testimony
    frequency: Cited[Frequency]
    stating: Sequence[Finding] = ()  # those that give it
    tied: float = 0  # the share of the findings that are tied to an occasion with this period
    customary: bool = False  # the row's type goes with such an occasion

    @property
    def sureness(self) -> float:
        return max((belief_of(each).stated * weight(each) for each in self.stating), default=0)

    @property
    def is_plain(self) -> bool:
        """Whether a clause gives it in so many words, so that no score may set it aside."""
        return any(
            belief_of(each).stated >= _BEYOND_DOUBT
            and each.detail < DETAIL
            and each.type == self.row.type.id
            and (_is_in_own_words(each) or belief_of(each).stated == 1)
            for each in self.stating
        )


@dataclass(frozen=True, slots=True)
class Settled:
    frequency: Cited[Frequency]
    conflicts: tuple[Cited[Frequency], ...] = ()
    rivals: tuple[Rival, ...] = ()


def retimed_to(frequency: Cited[Frequency], finding: Finding) -> Finding:
    """With a frequency that an addendum orders, and that is therefore beyond doubt."""
    belief = replace(belief_of(finding), stated=1, frequencies=((frequency.value.label, 1),))
    return replace(finding, frequency=frequency, belief=belief)


def _oftener_than_usual(row: Testimony, frequency: Frequency) -> float:
    """In logs; 0 where either has no period."""
    usual = row.type.usual and row.type.usual.per_year
    return math.log(frequency.per_year / usual) if frequency.per_year and usual else 0


def _best_other(option: PeriodOption) -> float:
    others = (each for each in option.row.members if each not in option.stating)
    return max((belief_of(each).stated * weight(each) for each in others), default=0)


def _believed(option: PeriodOption) -> float:
    chances, frequency = option.row.frequencies, option.frequency.value
    if frequency.per_year:
        return chances.get(frequency.label, 0)
    return sum(chance for label, chance in chances.items() if label in UNFIXED)


PERIOD = Judge[PeriodOption](
    "period",
    {
        "sureness": lambda it: it.sureness,
        "stated": lambda it: max((belief_of(each).stated for each in it.stating), default=0),
        "share": lambda it: sum(map(weight, it.stating)) / sum(it.row.weights),
        "own words": lambda it: any(map(_is_in_own_words, it.stating)),
        "in a name": lambda it: any(mentions(each.name) for each in it.stating),
        "tied": lambda it: it.tied,
        "customary": lambda it: it.customary,
        "believed": _believed,
        "best other": _best_other,
        "no period": lambda it: not it.frequency.value.per_year,
        "usual": lambda it: it.frequency.value == it.row.type.usual,
        "oftener": lambda it: _oftener_than_usual(it.row, it.frequency.value),
        "type recurs": lambda it: it.row.type.usual is not None,
        "usual type": lambda it: it.row.type.checked,
        "report": lambda it: it.row.type.kind is Kind.REPORT,
        "seems once": lambda it: it.row.frequencies.get("once", 0),
        "seems periodic": lambda it: it.row.frequencies.get("periodic", 0),
    },
    raising=("sureness", "stated", "share", "own words", "in a name", "believed", "usual"),
    lowering=("best other",),
)


def calendar_of(groups: Iterable[Sequence[Finding]], periods: Sequence[Period]) -> Calendar:
    """How often each occasion comes. The duty that marks it knows best, then the first document."""
    calendar = {period.occasion: period.frequency for period in reversed(periods)}
    rows = (Testimony(it) for it in groups if any(each.type in MARKS for each in it))
    for row in sorted(rows, key=lambda row: sum(row.weights)):
        stated = options(row, {})[:-1]
        is_routine = row.conditional < 0.5
        if stated and is_routine and row.type.id in MARKS:
            calendar[MARKS[row.type.id]] = max(stated, key=lambda it: it.sureness).frequency
    return calendar


def options(row: Testimony, calendar: Calendar) -> list[PeriodOption]:
    """The periods that its clauses state or its occasions have, and last of all none."""
    stating: dict[Frequency, list[Finding]] = {}
    for each in sorted(row.members, key=lambda each: -belief_of(each).stated * weight(each)):
        if each.frequency.words:
            stating.setdefault(each.frequency.value, []).append(each)
    custom = MARKS.get(row.type.goes_with or row.type.id)
    ties = [each.occasion.value for each in row.members if each.occasion]
    occasions = [each for each in dict.fromkeys([custom, *ties]) if each and each in calendar]
    cited = {calendar[each].value: calendar[each] for each in reversed(occasions)}
    cited |= {frequency: findings[0].frequency for frequency, findings in stating.items()}

    def option(frequency: Cited[Frequency]) -> PeriodOption:
        own = [each for each in occasions if calendar[each].value == frequency.value]
        tied = row.share(lambda each: bool(each.occasion and each.occasion.value in own))
        return PeriodOption(row, frequency, stating.get(frequency.value, ()), tied, custom in own)

    return [
        *map(option, cited.values()),
        PeriodOption(row, Cited(_unfixed(row, bool(custom or ties)))),
    ]


def _unfixed(row: Testimony, has_occasion: bool) -> Frequency:
    """How a row recurs if it has no period."""
    chances = {label: row.frequencies.get(label, 0) for label in UNFIXED}
    chances["periodic"] += 1 - sum(chances.values())
    guess = LABELS[max(chances, key=chances.__getitem__)]
    # The usual reports come round all job long, however a contract words them.
    is_routine = row.type.checked or (has_occasion and row.type.goes_with)
    return LABELS["periodic"] if is_routine and guess.unit in (Unit.EVENT, Unit.ONCE) else guess


def settled(rows: Sequence[Testimony], calendar: Calendar, model: Path) -> list[Settled]:
    choices = [options(row, calendar) for row in rows]
    chances = iter(PERIOD.chances((it for each in choices if each[1:] for it in each), model))
    return [
        _chosen([(next(chances), it) for it in each]) if each[1:] else Settled(each[0].frequency)
        for each in choices
    ]


def _chosen(judged: Sequence[tuple[float, PeriodOption]]) -> Settled:
    """Where clauses plainly conflict, the more frequent counts and the others are shown."""
    plain = [option for _, option in judged if option.is_plain]
    plain.sort(key=lambda option: -(option.frequency.value.per_year or 0))
    best = plain[0] if plain else max(judged, key=lambda each: each[0])[1]
    total = sum(chance for chance, _ in judged)
    shares = {option.frequency.value: chance / total for chance, option in judged}
    others = [option for _, option in judged if option is not best]
    return Settled(
        best.frequency,
        tuple(it.frequency for it in others if any(map(_is_in_own_words, it.stating))),
        tuple(
            Rival(it.frequency.value, round(shares[it.frequency.value], 2))
            for it in others
            if shares[it.frequency.value] >= _LEAST_RIVAL and not plain
        ),
    )


def _is_in_own_words(finding: Finding) -> bool:
    return finding.frequency.citation == finding.citation
