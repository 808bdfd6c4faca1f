"""The summary laid out for a terminal."""

import textwrap
from collections.abc import Iterator, Sequence

from reqcore.render.summary import Fact, Summary

WIDTH = 100
NARROW_LABEL = 24  # beside a wider one, text that has to wrap would be hard to read


def as_text(summary: Summary) -> str:
    blocks = [
        _wrap(summary.byline),
        _wrap(summary.headline),
        list(_columns(summary.figures)),
        _wrap(summary.indicative),
        *([section.title, *_columns(section.facts)] for section in summary.sections),
    ]
    return "\n\n".join("\n".join(lines) for lines in blocks if lines)


def _columns(facts: Sequence[Fact]) -> Iterator[str]:
    """Texts stand beside their labels where they fit, and otherwise below them."""
    width = max((len(label) for label, _ in facts), default=0)
    beside = width <= NARROW_LABEL or all(width + 4 + len(text) <= WIDTH for _, text in facts)
    for label, text in facts:
        if beside:
            yield from _wrap(text, f"  {label:{width}}  ")
        else:
            yield f"  {label}"
            yield from _wrap(text, " " * 6)


def _wrap(text: str, lead: str = "") -> list[str]:
    hang = " " * len(lead)
    return textwrap.wrap(
        text, WIDTH, initial_indent=lead, subsequent_indent=hang, break_on_hyphens=False
    )
