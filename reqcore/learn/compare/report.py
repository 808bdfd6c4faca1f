"""A comparison as a table, as JSON and as a picture."""

import io
import textwrap
from collections.abc import Sequence
from typing import Any

import numpy as np

from reqcore.learn.compare.ranking import Comparison
from reqcore.learn.compare.trials import Result
from reqcore.text import shorten

HEADERS = ("", "model", "features", "accuracy", "precision", "recall", "F1", "fit s", "predict s")
TEXT_COLUMNS = (1, 2)
RULES_SHOWN = 40


def as_text(comparison: Comparison) -> str:
    heading = textwrap.fill(_describe_test(comparison), 100, break_on_hyphens=False)
    parts = [heading, _table(comparison.results)]
    if with_rules := next((result for result in comparison.results if result.rules), None):
        parts.append(_rules(with_rules, comparison.data.classes[0]))
    return "\n\n".join(parts)


def _describe_test(comparison: Comparison) -> str:
    data, (train, test) = comparison.data, comparison.split
    documents = {data.documents[row] for row in test} - {""}
    source = f", from {len(documents)} of the documents" if documents else ""
    scope = f"are for the class {data.sought!r}" if data.sought else "are means over the classes"
    return (
        f"Trained on {len(train):,} rows and tested on {len(test):,} others{source}. "
        f"Precision, recall and F1 {scope}, in percent."
    )


def _table(results: Sequence[Result]) -> str:
    rows = [HEADERS, *(_cells(rank, result) for rank, result in enumerate(results, 1))]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        "  ".join(
            (cell.ljust if at in TEXT_COLUMNS else cell.rjust)(widths[at])
            for at, cell in enumerate(row)
        )
        for row in rows
    )


def _cells(rank: int, result: Result) -> tuple[str, ...]:
    shares = result.accuracy, result.precision, result.recall, result.f1
    return (
        str(rank),
        result.recipe.model,
        str(result.recipe.features),
        *(f"{100 * share:.1f}" for share in shares),
        f"{result.fit_seconds:.2f}",
        f"{result.predict_seconds:.2f}",
    )


def _rules(result: Result, otherwise: str) -> str:
    lines = [f"Rules ({result.recipe.features}), with the training rows that each put right:"]
    lines += (
        f"  if {rule.phrase!r} then {rule.label!r} ({rule.gain})"
        for rule in result.rules[:RULES_SHOWN]
    )
    if len(result.rules) > RULES_SHOWN:
        lines.append(f"  ... and {len(result.rules) - RULES_SHOWN:,} more, which --json lists")
    return "\n".join([*lines, f"  otherwise {otherwise!r}"])


def as_json(comparison: Comparison) -> dict[str, Any]:
    classes, (train, test) = comparison.data.classes, comparison.split
    return {
        "results": [_result_json(result) for result in comparison.results],
        "classes": classes,
        "positive": comparison.data.sought or None,
        "training_rows": len(train),
        "test_rows": len(test),
        "notes": comparison.notes,
    }


def _result_json(result: Result) -> dict[str, Any]:
    figures = "accuracy", "precision", "recall", "f1", "fit_seconds", "predict_seconds"
    rules = [{"phrase": at.phrase, "label": at.label, "gain": at.gain} for at in result.rules]
    return {
        "model": result.recipe.model,
        "features": str(result.recipe.features),
        **{figure: round(getattr(result, figure), 4) for figure in figures},
        "settings": dict(result.recipe.settings),
        "confusion": result.confusion.tolist(),
    } | ({"rules": rules} if rules else {})


def confusion_picture(result: Result, classes: Sequence[str]) -> bytes:
    """A PNG. Shades are shares of each true class, so that a rare class shows as well."""
    from matplotlib.figure import Figure

    counts = result.confusion
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    side = min(4.5 + 0.45 * len(classes), 30)
    figure = Figure(figsize=(side + 1, side), layout="constrained")
    axes = figure.subplots()
    axes.imshow(shares, cmap="Blues", vmin=0, vmax=1)
    for (row, column), count in np.ndenumerate(counts):
        colour = "white" if shares[row, column] > 0.6 else "black"
        if count or len(classes) <= 10:
            axes.text(column, row, f"{count:,}", ha="center", va="center", color=colour)
    names = [shorten(name, 24) for name in classes]
    slant: dict[str, Any] = {"rotation": 45, "ha": "right"} if len(classes) > 2 else {}
    axes.set_xticks(range(len(names)), names, parse_math=False, **slant)
    axes.set_yticks(range(len(names)), names, parse_math=False)
    axes.set(xlabel="Predicted", ylabel="True")
    axes.set_title(f"{result.recipe.model}: F1 {100 * result.f1:.1f}\n{result.recipe.features}")
    picture = io.BytesIO()
    figure.savefig(picture, format="png", dpi=120)
    return picture.getvalue()
