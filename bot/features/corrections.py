"""The forms that edit, merge, split and add rows."""

from collections.abc import Callable, Mapping

from bot.features.changes import report, unlocked
from bot.features.review import reviewed
from bot.task import Task
from bot.ui.blocks import Block, context, section
from bot.ui.markup import bold, plain
from bot.ui.modals import MAX_OPTIONS, ModalForm, choice, choices, field_errors, text_input
from bot.ui.parts import source
from reqcore.inputs.edits import parse_edit
from reqcore.model.bids import Analysis
from reqcore.model.duties import Deliverable
from reqcore.register.fields import FIELDS, Field
from reqcore.register.lookup import find_row, label
from reqcore.register.names import likeness
from reqcore.render import basis, phrases
from reqcore.render.formatting import percent, place, three_point, time_taken
from reqcore.text import listed
from reqcore.usecases import bids, corrections
from reqcore.usecases.statement_refs import statement_ref

Values = Mapping[str, str]


def row_form(make: Callable[[Analysis, Deliverable, int | None], ModalForm]) -> Callable[..., None]:
    def show(task: Task, bid: str, ref: str, at: int | None) -> None:
        analysis = unlocked(task, bid)
        task.show(make(analysis, find_row(analysis.deliverables, ref), at))

    return show


def check_fields(values: Values) -> dict[str, str]:
    return field_errors(values, parse_edit)


def edit(task: Task, bid: str, ref: str, at: int | None, values: Values) -> None:
    reviewed(task, corrections.edit(task.desk, bid, ref, values), at)


def merge(task: Task, bid: str, ref: str, at: int | None, values: Values) -> None:
    others = " ".join(values.values()).replace(",", " ").split()
    reviewed(task, corrections.merge(task.desk, bid, [ref, *others]), at)


def split(task: Task, bid: str, ref: str, at: int | None, values: Values) -> None:
    def positions() -> list[int]:
        findings = enumerate(find_row(bids.show(task.desk, bid).deliverables, ref).findings, 1)
        return [
            n for n, it in findings if statement_ref(it.citation) in values["citations"].split()
        ]

    moving = task.once("positions", positions)
    reviewed(task, corrections.split(task.desk, bid, ref, moving, values.get("name", "")), at)


def add_form(task: Task, bid: str, ref: str) -> None:
    task.show(_add_form(unlocked(task, bid), ref))


def add(task: Task, bid: str, ref: str, values: Values) -> None:
    report(task, corrections.add(task.desk, bid, ref, values))


def edit_form(analysis: Analysis, row: Deliverable, at: int | None) -> ModalForm:
    priced = next(priced for priced in analysis.estimate.rows if priced.id == row.id)
    in_use = {
        "minutes": f"{time_taken(priced.minutes)} ({basis.SOURCES[priced.source]})",
        "count": three_point(priced.count),
        "roles": listed([role.name for role in priced.roles]),
        "share": percent(priced.share),
        "chance": percent(priced.chance),
    }
    inputs = (
        _input(field, field.text(row), not field.empty, in_use.get(field.name, ""))
        for field in FIELDS.values()
    )
    blocks = [source(analysis), section(bold(label(row))), *inputs]
    return ModalForm("Edit a row", "Save", "edit_submitted", blocks, _about(analysis, row, at))


def _input(field: Field, text: str = "", needed: bool = False, in_use: str = "") -> Block:
    if field.choices:
        options = {"none": field.empty} if field.empty else {}
        return choice(field.key, field.title, {**options, **field.choices}, text or "none", needed)
    hint = f"{field.help} Now {in_use}." if in_use else field.help
    return text_input(field.key, field.title, text, hint, needed)


def _about(analysis: Analysis, row: Deliverable, at: int | None) -> dict[str, object]:
    return {"bid": analysis.bid.id, "ref": row.id, "at": at}


def merge_form(analysis: Analysis, row: Deliverable, at: int | None) -> ModalForm:
    others = [other for other in analysis.deliverables if other.id != row.id]
    others.sort(key=lambda other: -likeness(row.name, other.name))
    options = {it.id: f"{it.id} {it.name} ({phrases.how_often(it)})" for it in others}
    long = bool(others[MAX_OPTIONS:])
    blocks = [
        source(analysis),
        section(plain("These rows become part of"), bold(f"{row.id} {row.name}")),
        choices("rows", "Rows, most alike first", options, needed=not long),
        *([text_input("ids", "Rows that are not listed", hint="Such as: R140 S12")] * long),
    ]
    return ModalForm("Merge rows", "Merge", "merge_submitted", blocks, _about(analysis, row, at))


def split_form(analysis: Analysis, row: Deliverable, at: int | None) -> ModalForm:
    citations = list(dict.fromkeys(finding.citation for finding in row.findings))[:MAX_OPTIONS]
    numbered = list(enumerate(citations, 1))
    options = {statement_ref(it): f"{n}. {it.quote}" for n, it in numbered}
    blocks = [
        source(analysis),
        section(bold(f"{row.id} {row.name}")),
        choices("citations", "Citations that move to a new row", options, needed=True),
        text_input("name", "The new row's name"),
        *(context(bold(f"{n}. {place(it)}"), plain(it.quote, 400)) for n, it in numbered[:90]),
    ]
    return ModalForm("Split a row", "Split", "split_submitted", blocks, _about(analysis, row, at))


def _add_form(analysis: Analysis, ref: str) -> ModalForm:
    about = (
        "Whatever you leave empty is taken from the statement."
        if ref
        else "This duty will have no citation. To give it one, search the contract instead."
    )
    inputs = (
        _input(field, needed=not ref and field.name in ("name", "frequency"))
        for field in FIELDS.values()
    )
    blocks = [source(analysis), section(plain(about)), *inputs]
    return ModalForm(
        "Add a duty", "Add", "add_submitted", blocks, {"bid": analysis.bid.id, "ref": ref}
    )
