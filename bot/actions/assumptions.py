"""Duration, rates and calendar: a bid's own, and a channel's defaults."""

from collections.abc import Mapping

from bot.actions import changes
from bot.task import Task
from bot.views import forms
from bot.views.blocks import Listing, message, notice, section
from bot.views.markup import fact, plain
from reqcore.inputs.settings import apply_setting, setting_values
from reqcore.model.errors import InvalidInputError
from reqcore.model.pricing import Assumptions
from reqcore.text import plural
from reqcore.usecases import settings, sheets


def assume(task: Task, bid: str, text: str) -> None:
    changes.report(task, settings.assume(task.desk, bid, text))


def form(task: Task, bid: str) -> None:
    task.show(forms.assumptions(changes.unlocked(task, bid)))


def check(values: Mapping[str, str]) -> dict[str, str]:
    errors, assumptions = {}, Assumptions()
    for key, line in _lines(values).items():
        try:
            assumptions = apply_setting(assumptions, line)
        except InvalidInputError as error:
            errors[key] = str(error)
    return errors


def submitted(task: Task, bid: str, values: Mapping[str, str]) -> None:
    lines, saving = _lines(values), forms.SAVE_DEFAULTS in values
    outcome = settings.assume(task.desk, bid, "\n".join(lines.values())) if lines else None
    if saving:
        settings.save_defaults(task.desk, bid)
    if outcome:
        changes.report(task, outcome)
    elif saving:
        defaults(task, bid, "")
    else:
        task.reply(notice("Nothing was changed."))


def _lines(values: Mapping[str, str]) -> dict[str, str]:
    """A field that was emptied goes back to its default."""
    typed = {key: value for key, value in values.items() if key != forms.SAVE_DEFAULTS}
    return {key: f"{key} {value or 'default'}" for key, value in typed.items()}


def defaults(task: Task, bid: str, text: str) -> None:
    if text.lower() == "save":
        settings.save_defaults(task.desk, bid)
    elif text:
        settings.set_defaults(task.desk, text)
    values = setting_values(settings.defaults(task.desk))
    title = "New bids in this channel start from"
    advice = "Change them with /reqcost defaults rate 95 EUR, or copy a bid's with defaults save."
    lines = [fact(key, value) for key, value in values.items() if value]
    task.reply(message(title, Listing(title, lines), section(plain(advice))))


def actuals(task: Task, bid: str, text: str) -> None:
    if text.lower() != "forget":
        raise InvalidInputError(
            "To add recorded minutes, post them as XLSX or CSV. "
            "To empty this channel's, type /reqcost actuals forget."
        )
    count = task.once("forgotten", lambda: sheets.forget_actuals(task.desk))
    task.reply(notice(f"I forgot {plural(count, 'recorded time')}. No bid's price has changed."))


def reprice(task: Task, bid: str) -> None:
    changes.report(task, settings.reprice(task.desk, bid))
