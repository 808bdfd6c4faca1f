"""The default model's uncertainties, and the exact moments of a row."""

from math import exp, log

from reqcore.model.effort import Range

# Multipliers that rows share: lognormal with a mean of 1, and this deviation of their logarithm.
PACE = 0.15  # a team or client that is slow on one report is slow on the others
PLACEHOLDERS = 0.20  # the catalogue's stand-ins may all be high, or all low
EVENTS = 0.20  # a job with many tests and changes also has many of the other events
READING = 0.30  # rows that nobody has confirmed may be too few, or doubled

# Minutes fitted to actuals are lognormal; their range is this many deviations either side.
FITTED_DEVIATIONS = 2


def fitted_range(median: float, deviation: float) -> Range:
    reach = exp(FITTED_DEVIATIONS * deviation)
    return Range(median / reach, median, median * reach)


def fitted_deviation(minutes: Range) -> float:
    return log(minutes.maximum / minutes.likely) / FITTED_DEVIATIONS


def fitted_moments(minutes: Range) -> tuple[float, float]:
    """The mean, and the mean square."""
    variance = fitted_deviation(minutes) ** 2
    return minutes.likely * exp(variance / 2), minutes.likely**2 * exp(2 * variance)


def triangular_moments(points: Range) -> tuple[float, float]:
    """The mean, and the mean square."""
    a, b, c = points
    return points.mean, (a * a + b * b + c * c + a * b + a * c + b * c) / 6
