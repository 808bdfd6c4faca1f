"""What an hour of each role costs, and how large the job is."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from statistics import fmean

from reqcore.model.effort import Role
from reqcore.model.pricing import DEFAULT_CURRENCY, Assumptions, Estimate

# The rate for respondents to the EPA's Construction General Permit in 2024, OMB 2040-0305.
DEFAULT_RATE = 73.47

# The job that the catalogue's minutes are for, and how they grow from it. All are placeholders.
USUAL_CREW = 50
USUAL_VALUE_IN_HOURS = 270_000  # about 20 million at the default rate; no currency is needed
CREW_EXPONENT = 0.25
VALUE_EXPONENT = 0.2
SIZE_LIMITS = 0.5, 2.0


@dataclass(frozen=True, slots=True)
class Rates:
    currency: str
    general: float
    by_role: dict[str, float]
    priced_in: dict[str, str]  # the roles whose cost is carried elsewhere, and where
    contract_value: float | None  # None also where it is in another currency than the rates

    def hourly(self, role: str) -> float:
        return self.by_role.get(role, self.general)

    def to_add(self, role: str) -> float:
        return 0.0 if role in self.priced_in else self.hourly(role)

    def blended(self, roles: Iterable[Role]) -> float:
        return sum(role.weight * self.to_add(role.name) for role in roles)


def rates_of(assumptions: Assumptions, roles: Collection[str]) -> Rates:
    """`roles` are those in the headline's rows."""
    by_role = {rate.role: rate.hourly for rate in assumptions.rates}
    named = assumptions.currency or DEFAULT_CURRENCY
    paid = set(roles).difference(assumptions.overhead, assumptions.subcontracted)
    if assumptions.rate is not None:
        currency, general = named, assumptions.rate
    elif named == DEFAULT_CURRENCY:
        currency, general = named, DEFAULT_RATE
    # The default rate cannot be mixed with another currency's, so one must stand for both.
    elif by_role and 2 * len(paid.intersection(by_role)) >= len(paid):
        currency, general = named, fmean(by_role.values())
    else:
        currency, general, by_role = DEFAULT_CURRENCY, DEFAULT_RATE, {}
    priced_in = dict.fromkeys(assumptions.overhead, "site overheads")
    priced_in |= dict.fromkeys(assumptions.subcontracted, "subcontracts")
    value = assumptions.contract_value if currency == named else None
    return Rates(currency, general, by_role, priced_in, value)


def rates_in(estimate: Estimate) -> Rates:
    rows = (row for row in estimate.rows if row.kind in estimate.assumptions.headline)
    return rates_of(estimate.assumptions, {role.name for row in rows for role in row.roles})


def size_factor(assumptions: Assumptions, rates: Rates) -> float:
    """How much longer than the catalogue says a report takes on a job of this size."""
    factor = 1.0
    if assumptions.crew:
        factor = (assumptions.crew / USUAL_CREW) ** CREW_EXPONENT
    elif rates.contract_value and rates.general:
        factor = (rates.contract_value / rates.general / USUAL_VALUE_IN_HOURS) ** VALUE_EXPONENT
    return min(max(factor, SIZE_LIMITS[0]), SIZE_LIMITS[1])
