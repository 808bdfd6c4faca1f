"""Cuts a document's blocks into statements, each with the context that a reader would have."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from reqcore.language.words import IMPERATIVE
from reqcore.model.documents import Form, Statement
from reqcore.read.blocks import Block
from reqcore.read.segment.line_roles import (
    HAS_VERB,
    introduces,
    is_closed,
    is_label,
    is_title,
    stands_alone,
)
from reqcore.read.segment.markers import BULLET, Marker, find_marker
from reqcore.read.segment.not_adopted import says_unused, unused_mark, with_boxes_obeyed
from reqcore.read.segment.outline import PROSE, TITLE, Level, Outline
from reqcore.read.segment.sections import ends_section, is_contents_line, section_starts
from reqcore.read.segment.sentences import inline_items, sentences

_RUN_IN = re.compile(r"(.{2,130}?)(?: ?(\.|:-?)| [-–—]) (?=[\"“(\[]?[A-Z*])")
_SUBMITTAL_GROUP = re.compile(r"SD-\d\d ")  # the federal guide specifications' classes
_BARE_NUMBER = re.compile(r"(\d{1,2}) (?=[A-Z])")
_ODD_NUMBER = re.compile(r"\S*\d")
_LETTERS = re.compile(r"[^\W\d_]{2}")
_LONGEST_ENTRY = 160  # characters


def segment(blocks: Sequence[Block]) -> tuple[Statement, ...]:
    blocks = [
        block
        for block in with_boxes_obeyed(blocks)
        if block.text and not is_contents_line(block.text)
    ]
    markers = [None if block.is_row else find_marker(block.text) for block in blocks]
    segmenter = _Segmenter()
    sections = section_starts(blocks)
    markers.append(None)
    for at, block in enumerate(blocks):
        markers[at] = markers[at] or _bare_number(block, markers[at + 1])
        segmenter.add(block, markers[at], markers[at + 1], sections.get(at))
    return tuple(segmenter.statements)


def _bare_number(block: Block, following: Marker | None) -> Marker | None:
    """The number in "6 Payment", which only its style or a "6.1" after it tells from a count."""
    found = None if block.is_row else _BARE_NUMBER.match(block.text)
    if not found:
        return None
    has_clauses = following is not None and following.label.startswith(found[1] + ".")
    if has_clauses or ((block.bold or block.heading) and is_title(block.text)):
        return Marker(found[1], found.end(), (("1.", int(found[1])),))
    return None


class _Segmenter:
    def __init__(self) -> None:
        self.statements: list[Statement] = []
        self.outline = Outline()
        self.section = ""
        self.section_is_untitled = False
        self.block = Block("")
        self.paragraph = 0
        self.unused_mark = ""  # what says that the block is not used
        self.clause = ""
        self.headings: tuple[str, ...] = ()
        self.stems: tuple[str, ...] = ()

    def add(
        self,
        block: Block,
        marker: Marker | None,
        following: Marker | None,
        section: tuple[str, str] | None,
    ) -> None:
        self.block = block
        self.paragraph += 1
        self.unused_mark = unused_mark(block)
        if block.is_aside:
            outline, self.outline = self.outline, Outline()
            self.add(replace(block, is_aside=False), marker, None, None)
            self.outline = outline
            return
        if block.is_row or (not marker and _ODD_NUMBER.match(block.text)):
            self.outline.end_void()  # it may be the next clause, numbered in a way of its own
        if block.is_row:
            self.outline.open_row().is_void = self._is_void
            self._take_context()
            self._emit(block.text, 0, Form.ROW)
        elif not self._add_section(marker, section):
            if marker:
                self._add_marked(marker, following)
            else:
                self._add_unmarked()

    def _add_section(self, marker: Marker | None, section: tuple[str, str] | None) -> bool:
        text = self.block.text
        untitled, self.section_is_untitled = self.section_is_untitled, False
        if ends_section(text):
            self.section, self.outline = "", Outline()
            return True
        if section:
            self.section = " ".join(section).strip()
            self.section_is_untitled = not section[1]
        elif untitled and not marker and is_title(text):
            self.section += " " + text
        else:
            return False
        self.outline, self.unused_mark = Outline(), ""
        self._take_context()
        self._emit(text, 0, Form.HEADING)
        return True

    def _add_marked(self, marker: Marker, following: Marker | None) -> None:
        block = self.block
        body = block.text[marker.end :]
        above = self.outline.levels[-1:]
        level = self.outline.open_marked(marker, following, self._level(body))
        self._take_context()
        if self._is_heading(body, level, following):
            self._add_heading(body, marker.end, level)
        else:
            if above and above[0].style == TITLE and above[0].heading not in self.headings:
                level.heading = above[0].heading  # a title over, or beside, a numbered clause
                self.headings += (level.heading,)
            listed = self.stems or level.style.startswith(BULLET) or not HAS_VERB.search(body)
            form = Form.ITEM if listed and not level.is_major else Form.SENTENCE
            self._add_text(self._split_run_in(marker.end, level), level, form)

    def _is_heading(self, body: str, level: Level, following: Marker | None) -> bool:
        if len(body) > _LONGEST_ENTRY or level.style.startswith(BULLET):
            return False
        if _is_styled_title(self.block):
            return True
        if IMPERATIVE.match(body) and not level.loud:
            return False
        if not is_title(body) and not (is_label(body) and not is_closed(body)):
            return False
        if level.is_major or (level.loud and not self.outline.is_announced):
            return not _RUN_IN.match(body) or is_title(body)
        has_children = not following or any(place <= 1 for _, place in following.readings)
        return has_children and not self.outline.is_announced and not _RUN_IN.match(body)

    def _add_unmarked(self) -> None:
        block, outline = self.block, self.outline
        text = block.text
        if says_unused(text) and self._is_under_a_heading():
            outline.levels[-1].is_void, self.unused_mark = True, text
        level = self._level(text)
        short = len(text) <= _LONGEST_ENTRY and not HAS_VERB.search(text)
        if _is_styled_title(block):
            outline.open_styled(level)
        elif short and self._opens_entry(level):
            self._take_context()
            self._add_text(0, level, Form.ITEM)
            return
        elif short and _is_bare_title(block):
            if self._is_under_a_bare_number():
                self._add_heading(text, 0, outline.levels[-1])  # "ARTICLE 5" over "PAYMENT"
                return
            outline.open_title(level)
        else:
            outline.open_prose(level)
        self._take_context()
        if level.style == PROSE:
            self._add_text(self._split_run_in(0, level), level, Form.SENTENCE)
        else:
            self._add_heading(text, 0, level)

    @property
    def _is_void(self) -> bool:
        return bool(self.unused_mark) or self.block.is_declined

    def _is_under_a_heading(self) -> bool:
        """Whether all that the open clause has so far is its number and its title."""
        levels = self.outline.levels
        is_titled = bool(levels and levels[-1].label and levels[-1].heading)
        return is_titled and self._has_text() and self.statements[-1].form is Form.HEADING

    def _is_under_a_bare_number(self) -> bool:
        levels = self.outline.levels
        return bool(levels and levels[-1].label) and not self._has_text() and not levels[-1].is_void

    def _has_text(self) -> bool:
        return bool(self.statements) and self.statements[-1].paragraph == self.paragraph - 1

    def _opens_entry(self, level: Level) -> bool:
        text = self.block.text
        group = bool(_SUBMITTAL_GROUP.match(text))
        if not group and text.endswith((".", ":")) and (IMPERATIVE.match(text) or ". " in text):
            return False
        return self.outline.open_entry(level, group) is not None

    def _level(self, body: str) -> Level:
        block = self.block
        loud = block.bold or _is_styled_title(block) or body.isupper()
        level = Level("", indent=block.indent, depth=block.depth, rank=block.heading, loud=loud)
        level.stands_alone = stands_alone(body)
        level.is_sentence = level.stands_alone or bool(IMPERATIVE.match(body))
        level.is_void = self._is_void
        return level

    def _add_heading(self, text: str, offset: int, level: Level) -> None:
        level.heading = text.rstrip(".:- ")
        if text.endswith(":") and not level.is_major:
            level.stem, level.announces = text, True
        self._emit(text, offset, Form.HEADING)

    def _split_run_in(self, start: int, level: Level) -> int:
        """Take a title off the front of the paragraph. Returns where the rest starts."""
        text = self.block.text
        found = _RUN_IN.match(text, start)
        if not found:
            return start
        title, stop = found[1], found[2] == "."
        if not (is_title(title) or (level.label and is_label(title))) or IMPERATIVE.match(title):
            return start
        first = next(sentences(text, start))[1]
        if stop and len(first) > found.end() - start:
            return start  # an abbreviation
        # "Product Data: For each product." means nothing without its title.
        stays = not stop and not HAS_VERB.search(first)
        if stop and self.outline.is_announced and not is_title(title):
            return start
        if not stays:
            self._emit(title, start, Form.HEADING)
        level.heading = title
        self.headings += (title,)
        return start if stays else found.end()

    def _add_text(self, start: int, level: Level, form: Form) -> None:
        for offset, sentence in sentences(self.block.text, start):
            if items := inline_items(sentence):
                self._add_inline_list(sentence, offset, items, form)
            else:
                self._emit(sentence, offset, form)
            announces = introduces(sentence)
            if _LETTERS.search(sentence) and (announces or not level.announces):
                level.stem, level.announces = sentence, announces
            form = Form.SENTENCE

    def _add_inline_list(self, sentence: str, offset: int, items: list[int], form: Form) -> None:
        clause, stems = self.clause, self.stems
        stem = sentence[: items[0] - 1]
        self._emit(stem, offset, form)
        self.stems += (stem,)
        for start, end in pairwise([*items, len(sentence)]):
            label, _, item = sentence[start:end].partition(" ")
            self.clause = f"{clause}({label.strip('()')})"
            self._emit(item.rstrip(), offset + start, Form.ITEM)
        self.clause, self.stems = clause, stems

    def _take_context(self) -> None:
        self.clause, self.headings, self.stems = self.outline.context()

    def _emit(self, text: str, offset: int, form: Form) -> None:
        if self.unused_mark:  # it stays, so that an addendum can still find the clause
            text, self.unused_mark = self.unused_mark, ""
        elif self.outline.is_void:
            return
        if _LETTERS.search(text):
            block = self.block
            self.statements.append(
                Statement(
                    text,
                    block.page_at(offset),
                    self.clause,
                    self.headings,
                    self.stems,
                    self.section,
                    form,
                    self.paragraph,
                    block.cells,
                )
            )


def _is_styled_title(block: Block) -> bool:
    """Word's heading styles also number ordinary paragraphs."""
    text = block.text
    if not block.heading or len(text) > _LONGEST_ENTRY or HAS_VERB.search(text):
        return False
    return not is_closed(text) or is_title(text)


def _is_bare_title(block: Block) -> bool:
    text = block.text
    if text.endswith((";", ",")) or IMPERATIVE.match(text):
        return False
    return is_title(text) or ((block.bold or not is_closed(text)) and is_label(text))
