"""Finds the cells of ruled tables from the lines that are drawn on a page."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from reqcore.read.pages.geometry import Ruling, TextSpan

_SNAP = 3  # points within which two lines are one
_THINNEST_CELL = 7  # points
_MOST_RULES = 400  # more than this is a drawing


class GridRow(NamedTuple):
    """A row of a table."""

    top: float
    bottom: float
    walls: list[float]  # the x of each side of its cells
    lids: list[Ruling]  # the lines along its top


class RuledGrid:
    def __init__(self, bands: list[GridRow]) -> None:
        self.bands = bands
        self._tops = [band.top for band in bands]

    def walls_at(self, y: float) -> list[float]:
        if not self._tops[0] <= y < self.bands[-1].bottom:
            return []
        return self.bands[bisect_right(self._tops, y) - 1].walls

    def holds(self, span: TextSpan) -> bool:
        walls = self.walls_at((span.top + span.bottom) / 2)
        return bool(walls) and walls[0] < _anchor(span) < walls[-1]

    def cell_of(self, span: TextSpan) -> tuple[int, int]:
        """The row and column where the cell that holds the span starts."""
        x = _anchor(span)
        row = bisect_right(self._tops, (span.top + span.bottom) / 2) - 1
        while self.is_merged(row, column := bisect_right(self.bands[row].walls, x) - 1):
            row -= 1
        return row, column

    def is_merged(self, row: int, column: int) -> bool:
        band = self.bands[row]
        left, right = band.walls[column : column + 2]
        if not row or any(lid.start < (left + right) / 2 < lid.end for lid in band.lids):
            return False
        return left in self.bands[row - 1].walls and right in self.bands[row - 1].walls


def _anchor(span: TextSpan) -> float:
    return min(span.left + 2 * _SNAP, (span.left + span.right) / 2)


def joined(rules: Sequence[Ruling]) -> list[Ruling]:
    """Lines that are drawn in pieces, made whole."""
    from pdfplumber.table import merge_edges

    edges = [
        {"orientation": "h", "top": at, "bottom": at, "x0": start, "x1": end, "width": end - start}
        for at, start, end in rules
    ]
    whole = merge_edges(edges, _SNAP, _SNAP, _SNAP, _SNAP)
    return [Ruling(edge["top"], edge["x0"], edge["x1"]) for edge in whole]


def find_grids(across: list[Ruling], down: list[Ruling]) -> list[RuledGrid]:
    if len(across) < 2 or not down or len(across) + len(down) > 10 * _MOST_RULES:
        return []
    down = [rule for rule in joined(down) if rule.end - rule.start > _THINNEST_CELL]
    # An underline touches no upright line.
    across = [rule for rule in joined(across) if any(_meet(rule, other) for other in down)]
    if len(across) + len(down) > _MOST_RULES:
        return []
    levels = _spread([rule.at for rule in across] + [y for rule in down for y in rule[1:]])
    bands = [_band(top, bottom, across, down) for top, bottom in pairwise(levels)]
    groups = (list(group) for ruled, group in groupby(bands, lambda it: bool(it.walls)) if ruled)
    return [RuledGrid(group) for group in groups if any(len(band.walls) > 2 for band in group)]


def _meet(across: Ruling, down: Ruling) -> bool:
    return (
        across.start - _SNAP < down.at < across.end + _SNAP
        and down.start - _SNAP < across.at < down.end + _SNAP
    )


def _spread(positions: list[float]) -> list[float]:
    kept: list[float] = []
    for position in sorted(positions):
        if not kept or position - kept[-1] > _THINNEST_CELL:
            kept.append(position)
    return kept


def _band(top: float, bottom: float, across: list[Ruling], down: list[Ruling]) -> GridRow:
    lids = [rule for rule in across if -1 <= rule.at - top <= _THINNEST_CELL]
    ends = lids + [rule for rule in across if -1 <= rule.at - bottom <= _THINNEST_CELL]
    if not ends:
        return GridRow(top, bottom, [], lids)
    middle = (top + bottom) / 2
    walls = [rule.at for rule in down if rule.start < middle < rule.end]
    walls = [x for x in walls if any(it.start - _SNAP < x < it.end + _SNAP for it in across)]
    if walls:  # a table may have no lines down its sides
        left, right = min(it.start for it in ends), max(it.end for it in ends)
        walls += [x for x in (left, right) if not walls[0] - 20 < x < walls[-1] + 20]
    walls = _spread(walls)
    return GridRow(top, bottom, walls if len(walls) > 1 else [], lids)
