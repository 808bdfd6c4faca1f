"""The clauses, headings and list stems that are open at a point in a document."""

import re
from dataclasses import dataclass
from itertools import pairwise

from reqcore.read.segment.line_roles import cites_a_table
from reqcore.read.segment.markers import BULLET, DECIMAL, DIVISION, DOTTED, Marker

# The styles of paragraphs with no number.
STYLED, TITLE, PROSE, ENTRY, ROW = "styled", "title", "prose", "entry", "row"

_DEEPEST = 12
_INDENT_SLACK = 5  # points


@dataclass(slots=True)
class Level:
    style: str
    place: int = 0
    label: str = ""
    indent: float | None = None
    depth: int = 0  # as the format states it
    rank: int = 0  # of its heading style, from 1
    heading: str = ""
    stem: str = ""
    announces: bool = False  # its stem promises a list
    has_list: bool = False  # an item or a table has followed its stem
    stands_alone: bool = False  # its text is a sentence with its own subject
    is_sentence: bool = False  # or an order
    is_void: bool = False  # it is marked as not used
    loud: bool = False  # bold or in capitals
    is_clause: bool = False  # a "5." with "5.1" under it

    @property
    def is_major(self) -> bool:
        return self.is_clause or self.style in (DIVISION, DECIMAL, STYLED)

    @property
    def is_listed(self) -> bool:
        return self.style not in (STYLED, TITLE, PROSE)

    def introduces(self, inner: "Level") -> bool:
        """Whether its last sentence is a stem for the level inside it, or only comes before."""
        if self.announces:
            return inner.style != PROSE or not self.has_list
        is_finished = self.stem.rstrip('"”’)').endswith(".")
        if inner.style == ROW:
            return not is_finished or cites_a_table(self.stem)
        return inner.is_listed and not (is_finished and inner.stands_alone)

    def is_right_of(self, indent: float | None) -> bool:
        return (
            None not in (self.indent, indent) and (self.indent or 0) > (indent or 0) + _INDENT_SLACK
        )

    def is_left_of(self, indent: float | None) -> bool:
        return (
            None not in (self.indent, indent) and (self.indent or 0) < (indent or 0) - _INDENT_SLACK
        )


class Outline:
    """A stack of levels, outermost first. Each `open_` method closes what its paragraph ends."""

    def __init__(self) -> None:
        self.levels: list[Level] = []
        self._clauses: dict[str, Level] = {}  # the latest with each number

    def context(self) -> tuple[str, tuple[str, ...], tuple[str, ...]]:
        """The clause, headings and stems of the innermost level, leaving out its own text."""
        clause = ""
        for level in self.levels:
            if level.is_major and level.label:
                clause = level.label
            elif level.label:
                clause += level.label if level.label[0] == "(" or not clause else "." + level.label
        above = self.levels[:-1]
        headings = tuple([level.heading for level in above if level.heading])
        stems: tuple[str, ...] = ()
        for outer, inner in pairwise(self.levels):
            if outer.stem:
                stems = (*stems, outer.stem) if outer.introduces(inner) else ()
        return clause, headings, stems

    @property
    def is_void(self) -> bool:
        """Whether the innermost level is part of a clause that is marked as not used."""
        for level in reversed(self.levels):
            # A title may start something new, though it has no number to show it.
            if level.is_void or level.style in (STYLED, TITLE, DIVISION):
                return level.is_void
        return False

    @property
    def is_announced(self) -> bool:
        """Whether the innermost level is an item of a list that a stem promised."""
        return len(self.levels) > 1 and self.levels[-2].announces

    def end_void(self) -> None:
        for level in self.levels:
            level.is_void = False

    def open_styled(self, level: Level) -> Level:
        level.style = STYLED
        outer = [n for n, at in enumerate(self.levels) if 0 < at.rank < level.rank]
        return self._open(outer[-1] + 1 if outer else 0, level)

    def open_marked(self, marker: Marker, following: Marker | None, level: Level) -> Level:
        level.label = marker.label
        level.style, level.place = self._reading(marker, following)
        if level.style == DIVISION:
            return self._open(0, level)
        if level.style == DECIMAL:
            return self._open_decimal(level)
        if level.depth:
            return self._open(self._stated_height(level.depth), level)
        if level.style.startswith(BULLET):
            return self._open(self._bullet_height(level), level)
        if level.style == "1." and following and self._heads(level, following):
            level.is_clause = True
            return self._open(self._decimal_height(Level(DECIMAL, rank=level.rank)), level)
        return self._open(self._counter_height(level), level)

    def _heads(self, new: Level, following: Marker) -> bool:
        """Whether this is the "5." over "5.1", and not the item that ends 5.2 just before 5.3."""
        stub = new.label + "."
        begun = (it for it in self.levels if it.style == DECIMAL and it.label.startswith(stub))
        return following.label.startswith(stub) and not any(
            _numbers(it.label) < _numbers(following.label) for it in begun
        )

    def _open_decimal(self, level: Level) -> Level:
        del self.levels[self._decimal_height(level) :]
        # A stray number, such as a cross-reference that starts a line, may have closed its parent.
        parent = self._clauses.get(level.label.rpartition(".")[0])
        if parent and not any(at is parent for at in self.levels):
            self._open_decimal(parent)
        self._clauses[level.label] = level
        return self._open(len(self.levels), level)

    def open_entry(self, level: Level, group: bool) -> Level | None:
        """Add a short line to the list that a stem promised, if one is open."""
        height = len(self.levels)
        while height and self.levels[height - 1].style == ENTRY:
            height -= 1
        if not height or not self.levels[height - 1].announces:
            return None
        entries = self.levels[height:]
        if entries and level.loud and not group and not any(entry.loud for entry in entries):
            return None
        for entry in [] if group else entries:
            height += bool(entry.place or entry.is_left_of(level.indent))
        level.style, level.place = ENTRY, group
        return self._open(height, level)

    def open_title(self, level: Level) -> Level:
        level.style = TITLE
        height = self._prose_height(level.indent)
        if height and self.levels[height - 1].style == TITLE:
            outer = self.levels[height - 1]
            height -= level.loud or not outer.loud
        return self._open(height, level)

    def open_prose(self, level: Level) -> Level:
        level.style = PROSE
        return self._open(self._prose_height(level.indent), level)

    def open_row(self) -> Level:
        return self._open(len(self.levels) - self._ends_with(ROW), Level(ROW))

    def _ends_with(self, style: str) -> bool:
        return bool(self.levels) and self.levels[-1].style == style

    def _open(self, height: int, level: Level) -> Level:
        del self.levels[min(height, _DEEPEST) :]
        if self._ends_with(ROW):
            self.levels.pop()
        if self.levels and level.is_listed:
            self.levels[-1].has_list = True
        self.levels.append(level)
        return level

    def _reading(self, marker: Marker, following: Marker | None) -> tuple[str, int]:
        if len(marker.readings) == 1:
            return marker.readings[0]
        roman, letter = marker.readings
        if following and (roman[0], roman[1] + 1) in following.readings:
            return roman
        for level in reversed(self.levels):
            if (level.style, level.place + 1) in marker.readings:
                return level.style, level.place + 1
        return roman if roman[1] < letter[1] else letter

    def _decimal_height(self, new: Level) -> int:
        """Keep the levels whose numbers this one extends, and the part that they stand in."""
        height = 0
        for n, level in enumerate(self.levels):
            stub = level.label.removesuffix(".0") + "."
            if (
                level.label
                and new.label.startswith(stub)
                and (level.is_major or level.style == "1.")
            ):
                if level.is_major or height >= n - 1:
                    height = n + 1
            elif level.style == STYLED and not 0 < new.rank <= level.rank:
                height = n + 1 if height == n else height
            elif level.style == DIVISION and not level.label.isdigit():
                height = n + 1
        return height

    def _stated_height(self, depth: int) -> int:
        for n, level in enumerate(self.levels):
            if level.depth >= depth:
                return n
        return len(self.levels)

    def _bullet_height(self, new: Level) -> int:
        for n, level in enumerate(self.levels):
            if level.style == new.style and not level.is_left_of(new.indent):
                return n
        return len(self.levels)

    def _counter_height(self, new: Level) -> int:
        alike = [n for n, level in enumerate(self.levels) if level.style == new.style]
        before = [n for n in alike if self.levels[n].place == new.place - 1]
        if before:
            fitting = [n for n in before if not self.levels[n].is_right_of(new.indent)] or before
            outer, inner = self.levels[fitting[0]], self.levels[fitting[-1]]
            # Where no indent tells, a sentence goes on from a sentence and not from a fragment.
            is_outer = new.is_sentence and outer.is_sentence and not inner.is_sentence
            is_outer = is_outer and new.style == DOTTED and not outer.is_left_of(new.indent)
            height = fitting[0] if is_outer or (new.loud and outer.loud) else fitting[-1]
            new.is_clause = self.levels[height].is_clause
            return height
        if new.style == "1." and self._starts_next_clause(new):
            new.is_clause = True
            return self._decimal_height(Level(DECIMAL))
        if not new.loud:
            alike = [n for n in alike if not self.levels[n].is_clause]
        if alike and (new.place > 1 or not self._nests_again(alike[-1], new)):
            return alike[-1]
        return self._prose_height(None) if new.loud and self._ends_with(PROSE) else len(self.levels)

    def _starts_next_clause(self, new: Level) -> bool:
        """Whether this is the "6." after "5.3"."""
        for level in self.levels:
            if level.style == DECIMAL:
                after = level.label.partition(".")[0] == str(new.place - 1)
                return after and (new.loud or not any(at.style == "1." for at in self.levels))
        return False

    def _nests_again(self, height: int, new: Level) -> bool:
        """Whether a list that starts afresh lies inside the open one of the same style."""
        outer = self.levels[height]
        if new.style == DOTTED:  # every level of such a list is numbered alike
            return not outer.is_right_of(new.indent) and self.levels[-1].style == DOTTED
        return outer.is_left_of(new.indent) or (self.levels[-1].announces and not new.loud)

    def _prose_height(self, indent: float | None) -> int:
        """A paragraph with no number ends the one before it, and any list that is over."""
        height = len(self.levels)
        while height:
            level = self.levels[height - 1]
            if level.is_major or (level.style == TITLE and not level.is_right_of(indent)):
                break
            if level.style == TITLE or (level.label and self._continues(height - 1, indent)):
                break
            height -= 1
        return height

    def _continues(self, height: int, indent: float | None) -> bool:
        level = self.levels[height]
        if level.is_right_of(indent) and not level.loud:
            return False
        listed = height > 0 and self.levels[height - 1].announces
        return bool(level.heading) or level.is_left_of(indent) or not listed


def _numbers(label: str) -> list[int]:
    return [int(it) for it in re.findall(r"\d+", label)]
