"""The four charts, as PNG files for a phone or as figures for a page."""

import io
import textwrap
import threading
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import TextToPath

from reqcore.model.bids import Analysis
from reqcore.model.pricing import Estimate, rounded
from reqcore.render import basis, phrases
from reqcore.render.formatting import compact, hours, percent, whole
from reqcore.render.palette import AMBER, BLUE, INK, MUTED, NAVY, RULE
from reqcore.text import capitalised, dotted, shorten

DPI = 180
MAX_BARS = 8
MAX_LABEL = 100
BINS = 44
TAIL = 0.3  # the percent of runs at each end that the cost axis leaves off

_drawing = threading.Lock()  # matplotlib is not thread-safe, even for separate figures
# A name in a script that the font lacks shows as boxes, and the user can do nothing about it.
warnings.filterwarnings("ignore", "Glyph .* missing from font")


@dataclass(frozen=True, slots=True)
class Medium:
    width: float  # inches
    curve_height: float
    bar_height: float
    points: float  # the type size
    captioned: bool  # a picture that travels alone must say what it shows and rests on


# Shown 390 pixels wide, this type is about 12 pixels tall.
PHONE = Medium(6, 3.6, 0.56, 13, captioned=True)
PAGE = Medium(7, 2.25, 0.32, 8.5, captioned=False)


def draw(analysis: Analysis, name: str, medium: Medium = PHONE) -> bytes:
    """One of CHARTS, as a PNG file."""
    file = io.BytesIO()
    with _drawing:
        chart = CHARTS[name] if analysis.estimate.headline_rows else _nothing
        chart(analysis, medium).savefig(file, format="png", pil_kwargs={"compress_level": 3})
    return file.getvalue()


def _distribution(analysis: Analysis, medium: Medium) -> Figure:
    estimate = analysis.estimate
    what = phrases.kinds(estimate.assumptions.headline)
    title = f"Cost of {what}, {estimate.currency}"
    figure, axes = _frame(analysis, medium, title, medium.curve_height)
    size = medium.points
    _inset(axes, left=size * 3.8, top=size * (3.6 if medium.captioned else 2.4), bottom=size * 1.8)
    low, high = estimate.cost.percentile(TAIL), estimate.cost.percentile(100 - TAIL)
    margin = (high - low) * 0.03 or max(high * 0.1, 1)
    edges = np.linspace(max(low - margin, 0), high + margin, BINS + 1)
    quantiles = estimate.cost.quantiles
    chance = np.interp(edges, quantiles, np.linspace(0, 100, len(quantiles)), left=0)
    runs = np.diff(chance)
    axes.stairs(runs / (runs.max() or 1) * 72, edges, fill=True, color=BLUE)
    axes.plot(edges, chance, color=NAVY, linewidth=size / 6)
    axes.set(xlim=(edges[0], edges[-1]), ylim=(0, 102))
    axes.set_yticks([0, 50, 100], ["0%", "50%", "100%"])
    axes.locator_params(axis="x", nbins=5 if medium.captioned else 8)
    axes.xaxis.set_major_formatter(lambda value, _: compact(value, 4))
    axes.tick_params(labelsize=size, colors=MUTED, color=RULE)
    axes.spines[["top", "right"]].set_visible(False)
    axes.spines[["left", "bottom"]].set_color(RULE)
    _write(axes, 0.015, 0.97, "Chance of\ncosting less", size * 0.9, NAVY, va="top")
    _mark_percentiles(axes, estimate, medium)
    return figure


def _mark_percentiles(axes: Axes, estimate: Estimate, medium: Medium) -> None:
    """The figures stand in a row above the plot, where close percentiles cannot collide."""
    size = medium.points
    for column, p in enumerate(basis.PERCENTILES):
        cost, colour = estimate.cost.percentile(p), AMBER if p == 80 else NAVY
        axes.plot([cost, cost], [0, p], color=colour, linewidth=size / 11, linestyle=(0, (3, 2)))
        axes.plot([cost], [p], "o", color=colour, markersize=size * 0.6)
        axes.annotate(
            f"P{p}",
            (cost, p),
            (-size * 0.3, size * 0.3),
            textcoords="offset points",
            ha="right",
            fontsize=size,
            color=colour,
        )
        shown = whole(rounded(cost)) if cost < 1e7 else compact(cost)
        label = f"P{p}\n{shown}" if medium.captioned else f"P{p}  {estimate.currency} {shown}"
        _write(axes, column * 0.36, 1.04, label, size * 1.2, colour, weight="bold", va="bottom")


def _deliverables(analysis: Analysis, medium: Medium) -> Figure:
    estimate = analysis.estimate
    bars = [
        (f"{row.id} {row.name}", f"{compact(row.cost)}, {basis.SOURCES[row.source]}", 0.0, row.cost)
        for row in estimate.headline_rows[:MAX_BARS]
    ]
    return _bars(analysis, medium, f"Costliest rows, {estimate.currency}", bars)[0]


def _roles(analysis: Analysis, medium: Medium) -> Figure:
    bars = [
        (capitalised(role.role), f"{hours(role.hours)}, {percent(role.load)}", 0.0, role.hours)
        for role in analysis.estimate.roles[:MAX_BARS]
    ]
    return _bars(analysis, medium, "Hours, and share of working time", bars)[0]


def _tornado(analysis: Analysis, medium: Medium) -> Figure:
    estimate = analysis.estimate
    mean = estimate.cost.mean
    bars = [
        (f"{d.row or ''} {d.name}", f"{compact(d.low)} to {compact(d.high)}", d.low, d.high)
        for d in estimate.drivers[:MAX_BARS]
    ]
    figure, axes = _bars(analysis, medium, f"What drives the spread, {estimate.currency}", bars)
    lows = [min(low, mean) for _, _, low, _ in bars]
    _rectangles(axes, lows, [mean] * len(bars), BLUE)
    return figure


def _nothing(analysis: Analysis, medium: Medium) -> Figure:
    figure, axes = _frame(analysis, medium, "No price", 0.8)
    what = phrases.kinds(analysis.estimate.assumptions.headline)
    axes.set_axis_off()
    _write(axes, 0, 0.5, f"No {what} that apply were found.", medium.points, INK)
    return figure


def _bars(
    analysis: Analysis, medium: Medium, title: str, bars: Sequence[tuple[str, str, float, float]]
) -> tuple[Figure, Axes]:
    """Each bar is (label, value, start, end). Labels stand above the bars, to have room."""
    rows = max(len(bars), 1)
    figure, axes = _frame(analysis, medium, title, rows * medium.bar_height)
    axes.set_axis_off()
    axes.margins(x=0)
    axes.set_ylim(rows, 0)
    _rectangles(axes, [bar[2] for bar in bars], [bar[3] for bar in bars], NAVY)
    for at, (label, value, _, _) in enumerate(bars):
        y = 1 - (at + 0.42) / rows
        room = axes.bbox.width * 72 / DPI - _width(f"{value}MM", medium.points)
        _write(axes, 0, y, _fitted(label, medium.points, room), medium.points, INK)
        _write(axes, 1, y, value, medium.points, MUTED, ha="right")
    return figure, axes


def _rectangles(axes: Axes, starts: Sequence[float], ends: Sequence[float], colour: str) -> None:
    axes.barh(np.arange(len(ends)) + 0.72, np.subtract(ends, starts), 0.34, starts, color=colour)


def _frame(analysis: Analysis, medium: Medium, title: str, height: float) -> tuple[Figure, Axes]:
    """Laid out by hand, in inches, since a layout engine draws everything twice."""
    notes = _notes(analysis) if medium.captioned else []
    side, top, line = (0.22, 0.95, 0.25) if medium.captioned else (0.02, 0.08, 0)
    bottom = side + len(notes) * line + line / 2
    total = top + height + bottom
    figure = Figure((medium.width, total), dpi=DPI)
    left = side / medium.width
    if medium.captioned:
        room = (medium.width - 2 * side) * 72
        name = _fitted(dotted(phrases.reference(analysis.bid), analysis.bid.name), 12, room)
        size = min(18, 660 / len(title))
        _write(figure, left, 1 - 0.45 / total, title, size, INK, weight="bold")
        _write(figure, left, 1 - 0.75 / total, name, 12, MUTED)
    for at, (note, colour) in enumerate(reversed(notes)):
        _write(figure, left, (side + at * line) / total, note, 12, colour)
    return figure, figure.add_axes((left, bottom / total, 1 - 2 * left, height / total))


def _notes(analysis: Analysis) -> list[tuple[str, str]]:
    estimate, notes = analysis.estimate, []
    if estimate.headline_rows:
        notes += [(basis.indicative(estimate), AMBER), (f"{basis.placeholders(estimate)}.", MUTED)]
    if analysis.documents:
        failed = f", {len(analysis.failures)} of the files unread" if analysis.failures else ""
        notes.append((f"{phrases.coverage(analysis.documents)}{failed}.", MUTED))
    return [(line, colour) for note, colour in notes for line in textwrap.wrap(note, 61)]


def _inset(axes: Axes, left: float, top: float, bottom: float) -> None:
    """Make room around the plot, in points."""
    box, pixels = axes.get_position(), axes.figure.bbox
    width, height = pixels.width * 72 / DPI, pixels.height * 72 / DPI
    left, top, bottom = left / width, top / height, bottom / height
    axes.set_position((box.x0 + left, box.y0 + bottom, box.width - left, box.height - top - bottom))


def _fitted(text: str, size: float, room: float) -> str:
    """The text, shortened until it is no wider than `room` points."""
    text = shorten(text, MAX_LABEL)
    while (width := _width(text, size)) > room and len(text) > 2:
        text = shorten(text, max(2, int(len(text) * room / width)))
    return text


def _width(text: str, size: float) -> float:
    font = FontProperties(size=size)
    return TextToPath().get_text_width_height_descent(text, font, ismath=False)[0]


def _write(
    on: Figure | Axes, x: float, y: float, text: str, size: float, colour: str, **style: Any
) -> None:
    """Text at a fraction of the figure or axes. A "$" in it stays a dollar sign."""
    transform = on.transAxes if isinstance(on, Axes) else on.transFigure
    on.text(x, y, text, size=size, color=colour, transform=transform, parse_math=False, **style)


CHARTS: dict[str, Callable[[Analysis, Medium], Figure]] = {
    "cost.png": _distribution,
    "deliverables.png": _deliverables,
    "roles.png": _roles,
    "tornado.png": _tornado,
}
