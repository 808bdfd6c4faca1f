"""The functions that `import reqcore` offers."""

import warnings
from collections.abc import Iterable
from dataclasses import replace
from datetime import date
from os import PathLike
from pathlib import Path

from reqcore.inputs.settings import apply_settings
from reqcore.model.bids import Analysis
from reqcore.model.pricing import Assumptions, WhatIf
from reqcore.render.exports import FILE_NAMES
from reqcore.second_reader.endpoint import UNHEARD
from reqcore.tables.notation import format_number
from reqcore.usecases import analyze as use
from reqcore.usecases import second_reader, whatif
from reqcore.usecases.evaluate import with_award
from reqcore.usecases.export_folder import write_exports
from reqcore.usecases.intake import Progress

File = str | PathLike[str]


def analyze(
    *contracts: File,
    months: float | str | None = None,
    rate: float | None = None,
    currency: str | None = None,
    settings: str = "",
    progress: Progress | None = None,
    anyway: bool = False,
    local: bool = False,
) -> Analysis:
    """Find the duties in contracts, and price them. Nothing is stored.

    A file that cannot be read gives a warning, and is listed in the result's `failures`; if none
    can be, this raises UnreadableFileError. One that is no contract gives a warning, and is left
    out unless `anyway`. `settings` takes any others, as in "shifts 2, rate scheduler 110".
    `progress` is called with the pages done and the pages in all. A second reader that the
    environment names is asked, unless `local`; if it fails, that gives a warning.
    """
    assumptions = _assume(Assumptions(), months, rate, currency, settings)
    sources = use.sources(map(Path, contracts))
    reader = None if local else second_reader.for_files()
    analysis, notes = use.analyze(use.read(sources, assumptions, "", progress, anyway), reader)
    for note in (it for it in notes if it.startswith(UNHEARD)):
        warnings.warn(note, stacklevel=2)
    left_out = (f"{it.name}: {it.left_out}." for it in analysis.documents if it.left_out)
    for missing in (*analysis.failures, *left_out):
        warnings.warn(f"The price leaves out {missing}", stacklevel=2)
    return analysis


def price_register(
    register: File,
    *,
    months: float | str | None = None,
    rate: float | None = None,
    currency: str | None = None,
    settings: str = "",
) -> Analysis:
    """Price a register that was typed as CSV or XLSX, or exported and edited."""
    source = use.source(Path(register))
    return use.price_register(source, lambda it: _assume(it, months, rate, currency, settings))[0]


def what_if(analysis: Analysis, changes: str) -> WhatIf:
    """Price changes such as "drop R3 and R7 monthly" on the same draws."""
    return whatif.price_changes(analysis, changes)


def award(analysis: Analysis, start: date | str, **others: date | str) -> Analysis:
    """The analysis as a job that is won, from which the calendar can be exported.

    `others` are `finish`, `signed`, `week` and `holidays`, as `reqcost award` takes them.
    """
    from reqcore.inputs.award import JOB_SETTINGS
    from reqcore.usecases.award import awarding

    if unknown := set(others) - set(JOB_SETTINGS):
        raise TypeError(f"award() takes no {min(unknown)!r}")
    typed = {key: str(value) for key, value in {"start": start, **others}.items()}
    return with_award(analysis, [awarding(replace(analysis, award=None), typed, date.today())])


def summary(analysis: Analysis) -> str:
    """The text that `reqcost analyze` prints."""
    from reqcore.render.summary import summarise
    from reqcore.render.terminal import summary_text

    return summary_text(summarise(analysis))


def export(analysis: Analysis, folder: File, names: Iterable[str] = FILE_NAMES) -> list[Path]:
    """Write the Word registers, the workbook and the chart, or only the named files."""
    return write_exports(analysis, Path(folder), names)


def _assume(
    base: Assumptions,
    months: float | str | None,
    rate: float | None,
    currency: str | None,
    text: str,
) -> Assumptions:
    given = {"currency": currency, "months": months, "rate": rate}
    typed = (
        f"{key} {value if isinstance(value, str) else format_number(value)}"
        for key, value in given.items()
        if value is not None
    )
    return apply_settings(base, "\n".join((*typed, text)))
