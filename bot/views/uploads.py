"""What an upload gets before its answer, and the answers to spreadsheets."""

from collections.abc import Mapping, Sequence

from bot.views.blocks import Listing, Message, Part, button, buttons, message, notice, section
from bot.views.markup import bold, bullet, plain
from bot.views.parts import source
from reqcore.model.bids import Analysis
from reqcore.render import phrases
from reqcore.text import listed, plural, shorten
from reqcore.usecases.sheets import Comparison, Imported

BAR = 10


def waiting(names: Sequence[str]) -> Message:
    return notice(f"Starting on {_files(names)}…")


def reading(names: Sequence[str], done: int, total: int) -> Message:
    if done >= total:
        return notice(f"Finding and pricing the duties in {_files(names)}…")
    bar = ("▰" * (BAR * done // total)).ljust(BAR, "▱")
    return notice(f"Reading {_files(names)}\n{bar} {done:,} of {plural(total, 'page')}")


def _files(names: Sequence[str]) -> str:
    return listed([shorten(name, 80) for name in names], 3)


def sheet_buttons(file: str, uses: Mapping[str, str]) -> Part:
    return buttons(*(button(text, "take_sheet", file=file, use=use) for use, text in uses.items()))


def differences(comparison: Comparison) -> dict[str, list[str]]:
    ours = [f"{row.id} {row.name} ({phrases.how_often(row)})" for row in comparison.only_ours]
    return {
        "On your list, but not in the register": list(comparison.only_theirs),
        "In the register, but not on your list": ours,
    }


def compared(analysis: Analysis, name: str, comparison: Comparison) -> Message:
    theirs = len(comparison.matched) + len(comparison.only_theirs)
    answer = f"The register has {len(comparison.matched):,} of the {theirs:,} entries of {name}."
    search = button("Search for a missed duty", "search_form", bid=analysis.bid.id)
    return message(
        answer,
        section(bold(answer)),
        *(
            Listing(f"{title} ({len(lines):,})", [bullet(plain(line, 150)) for line in lines])
            for title, lines in differences(comparison).items()
        ),
        buttons(search) if comparison.only_theirs else None,
        source(analysis),
    )


def imported(result: Imported) -> str:
    return (
        f"I recorded {plural(result.new, 'new time')} of the {result.records:,} in the file, for "
        f"{listed(result.reports, 6)}.\nNew bids in this channel use them. "
        "To use them in a bid that is already priced, type /reqcost reprice."
    )
