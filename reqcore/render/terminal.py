"""Answers and the summary, laid out for a terminal."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence

from reqcore.render.answer import Answer, Card, Fact, Line, Section
from reqcore.render.formatting import place
from reqcore.render.summary import Summary
from reqcore.text import clean, dotted

WIDTH = 100
NARROW_LABEL = 24  # beside a wider one, text that has to wrap would be hard to read


def summary_text(summary: Summary) -> str:
    return _paragraphs(
        _wrap(str(summary.byline)),
        _wrap(summary.headline),
        _columns(summary.figures),
        _wrap(summary.indicative),
        *map(_section, summary.sections),
        _wrap(summary.standing),
    )


def answer_text(answer: Answer) -> str:
    return _paragraphs(
        [*_wrap(str(answer.byline or "")), *_wrap(answer.headline)],
        *map(_section, answer.sections),
        *(_card(it) for it in answer.items if isinstance(it, Card)),
        _table([it for it in answer.items if isinstance(it, Line)]),
        (line for note in answer.notes for line in _wrap(note)),
    )


def _paragraphs(*paragraphs: Iterable[str]) -> str:
    return "\n\n".join(filter(None, map("\n".join, paragraphs)))


def _section(section: Section) -> list[str]:
    return [*_wrap(section.title), *_columns(section.facts)] if section.facts else []


def _card(card: Card) -> Iterator[str]:
    yield from _wrap(
        card.title if card.title.startswith(card.ref) else dotted(card.ref, card.title)
    )
    yield from _columns(card.facts)
    for citation, number in card.quotes:
        lead = f"  {number}. " if number else "  "
        yield lead + place(citation)
        yield from _wrap(f"“{citation.quote}”", " " * len(lead))


def _table(lines: Sequence[Line]) -> Iterator[str]:
    """The title comes last, since it alone may be long."""
    rows = [[*map(clean, (it.ref, *it.cells, it.author, it.title))] for it in lines]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for line, row in zip(lines, rows, strict=True):
        cells = (cell.ljust(width) for cell, width in zip(row, widths, strict=True) if width)
        yield "  ".join(cells).rstrip()
        for detail in line.details:
            yield from _wrap(detail, " " * 6)


def _columns(facts: Sequence[Fact]) -> Iterator[str]:
    """Texts stand beside their labels where they fit, and otherwise below them."""
    width = max((len(label) for label, _ in facts), default=0)
    beside = width <= NARROW_LABEL or all(width + 4 + len(text) <= WIDTH for _, text in facts)
    for label, text in facts:
        if not label:
            yield from _wrap(text, "  ")
        elif beside:
            yield from _wrap(text, f"  {clean(label):{width}}  ")
        else:
            yield f"  {clean(label)}"
            yield from _wrap(text, " " * 6)


def _wrap(text: str, lead: str = "") -> list[str]:
    hang = " " * len(lead)
    return textwrap.wrap(
        clean(text), WIDTH, initial_indent=lead, subsequent_indent=hang, break_on_hyphens=False
    )
