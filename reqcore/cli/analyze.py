"""`analyze` and `price`: one run, with nothing stored."""

from collections.abc import Sequence
from pathlib import Path

import click

from reqcore.cli import output
from reqcore.cli.options import (
    FILE,
    Given,
    anyway_option,
    assumption_options,
    json_option,
    local_option,
    out_option,
)
from reqcore.model.bids import Analysis
from reqcore.model.pricing import Assumptions
from reqcore.usecases import analyze as use
from reqcore.usecases import export_folder, second_reader


@click.command()
@click.argument("files", nargs=-1, required=True, type=FILE, metavar="FILE...")
@assumption_options
@click.option("--name", default="", help="The bid's name.  [default: the cover's]")
@anyway_option
@local_option
@out_option
@json_option
def analyze(
    files: Sequence[Path],
    given: Given,
    name: str,
    anyway: bool,
    local: bool,
    out: Path | None,
    as_json: bool,
) -> None:
    """Find the duties in contracts, and price them.

    FILE is a PDF, a scan, a Word file, a ZIP or a folder of them. Nothing is written but --out.
    """
    assumptions = given.over(Assumptions())
    sources = use.sources(files)
    if out:
        export_folder.check_folder(out, sources)
    reader = None if local else second_reader.for_files()
    with output.progress_bar() as progress:
        contracts = use.read(sources, assumptions, name, progress, anyway)
    analysis, notes = use.analyze(contracts, reader, output.asking)
    if any(it.left_out for it in analysis.documents):
        notes = (*notes, "Add --anyway to price what was left out.")
    _report(analysis, notes, out, as_json)


@click.command()
@click.argument("register", type=FILE)
@assumption_options
@out_option
@json_option
def price(register: Path, given: Given, out: Path | None, as_json: bool) -> None:
    """Price a register that was typed, or exported and edited.

    REGISTER is a CSV or XLSX table with the columns name, frequency, roles, min, likely and max.
    """
    source = use.source(register)
    if out:
        export_folder.check_folder(out, [source])
    _report(*use.price_register(source, given.over), out, as_json)


def _report(analysis: Analysis, notes: Sequence[str], out: Path | None, as_json: bool) -> None:
    # The files come first, since a pipe that closes early, as `| head` does, ends the command.
    written = export_folder.write_exports(analysis, out) if out else []
    output.warn(*notes, *analysis.failures, *export_folder.describe_written(written))
    output.summary(analysis, as_json)
    if analysis.failures:
        raise SystemExit(1)
