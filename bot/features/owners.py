"""Assigning rows to people."""

import re
from collections.abc import Mapping, Sequence

from bot.features.review import refs_in
from bot.features.summary import refresh_later
from bot.slack import people
from bot.slack.posts import PostKind
from bot.task import Task
from bot.ui.answers import laid_out
from bot.ui.blocks import button, buttons, message, notice, section
from bot.ui.markup import bold, joined, person, plain
from bot.ui.modals import ModalForm, member_input
from bot.ui.parts import source, undo_button
from reqcore.model.award import Owner
from reqcore.model.errors import InvalidInputError
from reqcore.register.lookup import ROW_ID, find_row, label
from reqcore.render.answer import Answer, byline
from reqcore.usecases import award

_ROWS_THEN_NAME = re.compile(
    rf"((?:{ROW_ID}\b,?(?: and)? ?)+)(?:to )?(.*)|(.+) (?:to |(?=@))(.+)", re.I
)


def assign(task: Task, bid: str, text: str) -> None:
    """Such as "R3 R4 to @ana", "R3 me" or "daily report to nobody"."""
    if not text:
        raise InvalidInputError("Name the row and the person, as in: /reqcost assign R3 @ana.")
    said = _ROWS_THEN_NAME.fullmatch(text)
    rows, name = (said[1] or said[3], said[2] or said[4] or "") if said else (text, "")
    refs = refs_in(re.sub(r",| and\b", " ", rows) if said and said[1] else rows)
    if member := re.fullmatch(r"@([UW][A-Z0-9]{2,})", name):
        _assign(task, bid, refs, _member(task, member[1]))
    elif name.lower() in ("me", "myself"):
        _assign(task, bid, refs, _member(task, task.request.user))
    elif name and not name.startswith("@"):
        _assign(task, bid, refs, award.owner_named(name))
    else:  # nobody was named, or Slack did not say who the name is
        analysis = award.show(task.desk, bid)
        ids = [find_row(analysis.deliverables, ref).id for ref in refs[:10]]
        ask = (button(f"Assign {it}", "assign_form", bid=analysis.bid.id, ref=it) for it in ids)
        task.reply(notice("Choose the person.", buttons(*ask)))


def form(task: Task, bid: str, ref: str) -> None:
    analysis = award.show(task.desk, bid)
    assert analysis.award
    row = find_row(analysis.deliverables, ref)
    owner = dict(analysis.award.owners).get(row.id)
    blocks = [
        source(analysis),
        section(bold(label(row))),
        member_input("owner", "Owner", owner.member if owner else ""),
    ]
    args = {"bid": analysis.bid.id, "ref": row.id}
    task.show(ModalForm("Assign", "Assign", "assign_submitted", blocks, args))


def submitted(task: Task, bid: str, ref: str, values: Mapping[str, str]) -> None:
    if "owner" not in values:
        task.reply(notice("Nothing was changed."))
    else:
        _assign(task, bid, [ref], _member(task, values["owner"]) if values["owner"] else None)


def _member(task: Task, user: str) -> Owner:
    here = people.members(task.client, task.channel)
    found = people.profile(task.client, user)
    name = people.name_in(found)
    if found.get("is_bot") or found.get("deleted"):
        raise InvalidInputError(f"{name} is an app, or has left the workspace. Choose a person.")
    if here is not None and user not in here:
        raise InvalidInputError(
            f"{name} would not see the reminders. Add them to this channel first."
        )
    return Owner(name, user)


def _assign(task: Task, bid: str, refs: Sequence[str], owner: Owner | None) -> None:
    outcome = award.assign(task.desk, bid, refs, owner)
    analysis, revision = outcome.analysis, outcome.revision
    refresh_later(task, analysis.bid.id)
    undo = buttons(undo_button(analysis.bid.id, revision))
    answer = laid_out(Answer(byline(analysis), revision.summary), undo)
    task.once("replied", lambda: task.reply(answer))
    if owner and owner.member not in ("", task.request.user) and analysis.bid.thread:
        said = joined(
            person(owner.member), plain(f"· {revision.summary}, by"), person(revision.author)
        )
        news = message(revision.summary, source(analysis), section(said))
        ts = task.post("assigned", analysis.bid.thread, news)
        task.published(analysis.bid.id, PostKind.MESSAGE, ts)
