"""Commands that write a bid's files into a folder."""

from collections.abc import Sequence
from pathlib import Path

import click

from reqcore.cli import output
from reqcore.cli.options import FOLDER, bid_option, pass_desk, revision_option
from reqcore.render.exports import ALL_NAMES, FILE_NAMES
from reqcore.usecases.desk import Desk
from reqcore.usecases.export import for_export
from reqcore.usecases.export_folder import describe_written, write_exports
from reqcore.usecases.originals import save_originals

folder_option = click.option("--out", type=FOLDER, required=True, help="The folder to write to.")


@click.command()
@click.argument(
    "names",
    nargs=-1,
    type=click.Choice(ALL_NAMES, case_sensitive=False),
    metavar="[NAME]...",
)
@bid_option
@revision_option
@folder_option
@pass_desk
def export(desk: Desk, names: Sequence[str], bid: str, revision: int | None, out: Path) -> None:
    """Write the Word registers, the workbook and the chart.

    NAME is register.docx, register-client.docx, register.xlsx, cost.png (these four by default),
    notices.xlsx, submittal-log.xlsx, deliverables.png, roles.png or tornado.png; and after
    award, calendar.ics, calendar.xlsx or budget.xlsx.
    """
    analysis, tracked = for_export(desk, bid, names, revision)
    written = write_exports(analysis, out, names or FILE_NAMES, tracked)
    output.warn(*describe_written(written))


@click.command()
@bid_option
@folder_option
@pass_desk
def originals(desk: Desk, bid: str, out: Path) -> None:
    """Write the files as they were sent, unless they have expired."""
    output.warn(*(f"Wrote {path}" for path in save_originals(desk, bid, out)))
