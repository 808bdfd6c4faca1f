"""The forms: assumptions, a row's fields, merging, splitting, searching and adding."""

from collections.abc import Mapping
from enum import StrEnum

from bot.views.blocks import Block, context, section
from bot.views.markup import bold, plain
from bot.views.modals import MAX_OPTIONS, Form, choice, choices, text_input, tick
from bot.views.parts import source
from reqcore.inputs.settings import SETTINGS, setting_values
from reqcore.model.bids import Analysis
from reqcore.model.duties import Deliverable, Kind, Phase
from reqcore.register.names import likeness
from reqcore.render import basis, phrases
from reqcore.render.formats import percent, place, three_point
from reqcore.text import capitalised, listed
from reqcore.usecases.edits import as_typed
from reqcore.usecases.references import statement_ref

SAVE_DEFAULTS = "save"
ROLES_SHOWN = 12
# The currency comes before the amounts that are given in it.
BASICS = {"months": "Duration in months", "currency": "Currency", "rate": "Hourly rate"}
FREQUENCIES = "Such as daily, every 2 weeks, twice a month, once or per event."


def assumptions(analysis: Analysis) -> Form:
    given, now = setting_values(analysis.assumptions), dict(basis.assumptions(analysis))
    hints = {
        "months": f"A number, or a range such as 18-24. Now {now['Duration']}.",
        "currency": "A code such as USD or EUR. Nothing is converted.",
        "rate": f"For every role without a rate of its own. Now {now['Rates']}.",
    }
    roles = [f"rate {split.role}" for split in analysis.estimate.roles[:ROLES_SHOWN]]
    rates = list(dict.fromkeys([*roles, *(key for key in given if key not in SETTINGS)]))[:50]
    others = [key for key in given if key in SETTINGS and key not in (*BASICS, "independent")]
    blocks = [
        source(analysis),
        *(text_input(key, title, given[key], hints[key]) for key, title in BASICS.items()),
        tick(SAVE_DEFAULTS, "Defaults", "Use these rates and this calendar for new bids here"),
        *(
            text_input(key, f"Rate for {key.partition(' ')[2]}", given.get(key, ""))
            for key in rates
        ),
        *(text_input(key, capitalised(key), given[key], _hint(key)) for key in others),
    ]
    return Form("Duration and rates", "Price", "set_submitted", blocks, {"bid": analysis.bid.id})


def _hint(key: str) -> str:
    return f"{SETTINGS[key].help} For example: {SETTINGS[key].example}"


def edit(analysis: Analysis, row: Deliverable, at: int | None) -> Form:
    typed = as_typed(row)
    priced = next(priced for priced in analysis.estimate.rows if priced.id == row.id)
    roles = listed([role.name for role in priced.roles])
    hints = {
        "minutes": "The whole team's, for one submission: 90, or 45/60/120."
        f" Now {three_point(priced.minutes)} ({basis.SOURCES[priced.source]}).",
        "count": f"Submissions in the whole job, such as 5-20. Now {three_point(priced.count)}.",
        "roles": f"Such as: scheduler; project manager. Now {roles}.",
        "share": f"Of the job for which the duty runs. Now {percent(priced.share)}.",
        "condition": "What it hangs on, such as daywork. That keeps it out of the price.",
        "package": "The id of the row that it is produced with, such as R3.",
    }
    applies = {"none": "Unless it has a condition", "yes": "Yes", "no": "No"}
    blocks = [
        section(bold(f"{row.id} {row.name}")),
        *_identity(typed, needed=True),
        *(text_input(key, key.capitalize(), typed[key], hint) for key, hint in hints.items()),
        choice(
            "phase", "Phase", {"none": "The whole job"} | _named(Phase), typed["phase"] or "none"
        ),
        choice("applies", "In the price", applies, typed["applies"] or "none"),
        source(analysis),
    ]
    return Form("Edit a row", "Save", "edit_submitted", blocks, _about(analysis, row, at))


def _identity(typed: Mapping[str, str], needed: bool) -> list[Block]:
    return [
        text_input("name", "Name", typed.get("name", ""), needed=needed),
        choice("kind", "Kind", _named(Kind), typed.get("kind", "")),
        text_input("frequency", "Frequency", typed.get("frequency", ""), FREQUENCIES, needed),
    ]


def _named(values: type[StrEnum]) -> dict[str, str]:
    return {value.value: value.capitalize() for value in values}


def _about(analysis: Analysis, row: Deliverable, at: int | None) -> dict[str, object]:
    return {"bid": analysis.bid.id, "ref": row.id, "at": at}


def merge(analysis: Analysis, row: Deliverable, at: int | None) -> Form:
    others = [other for other in analysis.deliverables if other.id != row.id]
    others.sort(key=lambda other: -likeness(row.name, other.name))
    options = {it.id: f"{it.id} {it.name} ({phrases.how_often(it)})" for it in others}
    long = bool(others[MAX_OPTIONS:])
    blocks = [
        section(plain("These rows become part of"), bold(f"{row.id} {row.name}")),
        choices("rows", "Rows, most alike first", options, needed=not long),
        *([text_input("ids", "Rows that are not listed", hint="Such as: R140 S12")] * long),
        source(analysis),
    ]
    return Form("Merge rows", "Merge", "merge_submitted", blocks, _about(analysis, row, at))


def split(analysis: Analysis, row: Deliverable, at: int | None) -> Form:
    citations = list(dict.fromkeys(finding.citation for finding in row.findings))[:MAX_OPTIONS]
    numbered = list(enumerate(citations, 1))
    options = {statement_ref(it): f"{n}. {it.quote}" for n, it in numbered}
    blocks = [
        section(bold(f"{row.id} {row.name}")),
        choices("citations", "Citations that move to a new row", options, needed=True),
        text_input("name", "The new row's name"),
        *(context(bold(f"{n}. {place(it)}"), plain(it.quote, 400)) for n, it in numbered[:90]),
        source(analysis),
    ]
    return Form("Split a row", "Split", "split_submitted", blocks, _about(analysis, row, at))


def search(analysis: Analysis) -> Form:
    words = text_input("words", "Words in the contract", hint="Such as: site diary", needed=True)
    blocks = [words, source(analysis)]
    return Form("Search", "Search", "search_submitted", blocks, {"bid": analysis.bid.id})


def add(analysis: Analysis, ref: str) -> Form:
    about = (
        "Whatever you leave empty is taken from the statement."
        if ref
        else "This duty will have no citation. To give it one, search the contract instead."
    )
    blocks = [section(plain(about)), *_identity({}, needed=not ref), source(analysis)]
    return Form("Add a duty", "Add", "add_submitted", blocks, {"bid": analysis.bid.id, "ref": ref})
