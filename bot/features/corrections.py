"""The forms that edit, merge, split and add rows."""

from collections.abc import Callable, Mapping
from enum import StrEnum

from bot.features.review import report, unlocked
from bot.task import Task
from bot.ui.blocks import Block, context, section
from bot.ui.markup import bold, plain
from bot.ui.modals import MAX_OPTIONS, Form, choice, choices, text_input
from bot.ui.parts import source
from reqcore.model.bids import Analysis
from reqcore.model.duties import Deliverable, Kind, Phase
from reqcore.register.names import likeness
from reqcore.render import basis, phrases
from reqcore.render.formats import percent, place, three_point
from reqcore.text import listed
from reqcore.usecases import bids, corrections
from reqcore.usecases.edits import FieldError, as_typed, parse_edit
from reqcore.usecases.references import find_row, statement_ref

FREQUENCIES = "Such as daily, every 2 weeks, twice a month, once or per event."
Values = Mapping[str, str]


def row_form(make: Callable[[Analysis, Deliverable, int | None], Form]) -> Callable[..., None]:
    def show(task: Task, bid: str, ref: str, at: int | None) -> None:
        analysis = unlocked(task, bid)
        task.show(make(analysis, find_row(analysis, ref), at))

    return show


def check_fields(values: Values) -> dict[str, str]:
    errors = {}
    for field, text in values.items():
        try:
            parse_edit({field: text})
        except FieldError as error:
            errors[field] = str(error)
    return errors


def edit(task: Task, bid: str, ref: str, at: int | None, values: Values) -> None:
    report(task, corrections.edit(task.desk, bid, ref, values), at)


def merge(task: Task, bid: str, ref: str, at: int | None, values: Values) -> None:
    others = " ".join(values.values()).replace(",", " ").split()
    report(task, corrections.merge(task.desk, bid, [ref, *others]), at)


def split(task: Task, bid: str, ref: str, at: int | None, values: Values) -> None:
    def positions() -> list[int]:
        findings = enumerate(find_row(bids.show(task.desk, bid), ref).findings, 1)
        return [
            n for n, it in findings if statement_ref(it.citation) in values["citations"].split()
        ]

    moving = task.once("positions", positions)
    report(task, corrections.split(task.desk, bid, ref, moving, values.get("name", "")), at)


def add_form(task: Task, bid: str, ref: str) -> None:
    task.show(_add_form(unlocked(task, bid), ref))


def add(task: Task, bid: str, ref: str, values: Values) -> None:
    report(task, corrections.add(task.desk, bid, ref, values))


def edit_form(analysis: Analysis, row: Deliverable, at: int | None) -> Form:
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


def merge_form(analysis: Analysis, row: Deliverable, at: int | None) -> Form:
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


def split_form(analysis: Analysis, row: Deliverable, at: int | None) -> Form:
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


def _add_form(analysis: Analysis, ref: str) -> Form:
    about = (
        "Whatever you leave empty is taken from the statement."
        if ref
        else "This duty will have no citation. To give it one, search the contract instead."
    )
    blocks = [section(plain(about)), *_identity({}, needed=not ref), source(analysis)]
    return Form("Add a duty", "Add", "add_submitted", blocks, {"bid": analysis.bid.id, "ref": ref})
