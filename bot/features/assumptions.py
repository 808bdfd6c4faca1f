"""Duration, rates and calendar: a bid's own, and a channel's defaults."""

from collections.abc import Mapping

from bot.features.changes import report, unlocked
from bot.features.replies import respond
from bot.task import Task
from bot.ui.blocks import Block, Listing, button, buttons, context, message, notice, section
from bot.ui.markup import fact, plain
from bot.ui.modals import ModalForm, text_input, tick
from bot.ui.parts import confirmation, source
from reqcore.inputs.settings import SETTINGS, apply_settings, setting_values
from reqcore.model.bids import Analysis
from reqcore.model.errors import InvalidInputError
from reqcore.model.pricing import Assumptions
from reqcore.render import basis, build_up, questions
from reqcore.text import capitalised, plural
from reqcore.usecases import assumptions, bids
from reqcore.usecases.actuals import forget_actuals
from reqcore.usecases.desk import Outcome

SAVE_DEFAULTS = "save"
ROLES_SHOWN = 12
# The currency comes before the amounts that are given in it.
BASICS = {
    "months": "Duration in months",
    "currency": "Currency",
    "rate": "Hourly rate",
    "contract value": "Contract value",
}


def assume(task: Task, bid: str, text: str) -> None:
    _report(task, assumptions.assume(task.desk, bid, text))


def show(task: Task, bid: str) -> None:
    analysis = bids.show(task.desk, bid)
    change = button("Set duration and rates", "set_form", bid=analysis.bid.id)
    offers = () if analysis.bid.locked else (change, _more(analysis))
    respond(task, questions.assumed(analysis), "assumptions", *offers)


def _report(task: Task, outcome: Outcome) -> None:
    report(task, outcome, _more(outcome.analysis))


def _more(analysis: Analysis) -> Block:
    return button("More settings", "set_form", bid=analysis.bid.id, more=True)


def form(task: Task, bid: str, more: bool = False) -> None:
    analysis = unlocked(task, bid)
    title, fields = ("More settings", _others) if more else ("Duration and rates", _basics)
    saving = tick(SAVE_DEFAULTS, "Defaults", "Use these rates and this calendar for new bids here")
    blocks = [source(analysis), *fields(analysis), saving]
    task.show(ModalForm(title, "Price", "set_submitted", blocks, {"bid": analysis.bid.id}))


def check(values: Mapping[str, str]) -> dict[str, str]:
    errors, assumptions = {}, Assumptions()
    for key, line in _lines(values).items():
        try:
            assumptions = apply_settings(assumptions, line)
        except InvalidInputError as error:
            errors[key] = str(error)
    return errors


def submitted(task: Task, bid: str, values: Mapping[str, str]) -> None:
    lines, saving = _lines(values), SAVE_DEFAULTS in values
    outcome = assumptions.assume(task.desk, bid, "\n".join(lines.values())) if lines else None
    if saving:
        assumptions.save_defaults(task.desk, bid)
    if outcome:
        _report(task, outcome)
    elif saving:
        defaults(task, bid, "")
    else:
        task.reply(notice("Nothing was changed.", buttons(_more(bids.show(task.desk, bid)))))


def _lines(values: Mapping[str, str]) -> dict[str, str]:
    """A field that was emptied goes back to its default."""
    typed = {key: value for key, value in values.items() if key != SAVE_DEFAULTS}
    return {key: f"{key} {value or 'default'}" for key, value in typed.items()}


def defaults(task: Task, bid: str, text: str) -> None:
    if text.lower() == "save":
        assumptions.save_defaults(task.desk, bid)
    elif text:
        assumptions.set_defaults(task.desk, text)
    values = setting_values(assumptions.defaults(task.desk))
    title = "New bids in this channel start from"
    advice = "Change them with /reqcost defaults rate 95 EUR, or copy a bid's with defaults save."
    lines = [fact(key, value) for key, value in values.items() if value]
    task.reply(message(title, Listing(title, lines), section(plain(advice))))


def actuals(task: Task, bid: str, text: str, sure: bool = False) -> None:
    if text.lower() != "forget":
        raise InvalidInputError(
            "To add recorded minutes, post them as XLSX or CSV. "
            "To empty this channel's, type /reqcost actuals forget."
        )
    if not sure:
        go_ahead = button("Forget", "actuals", bid=bid, text=text, sure=True)
        task.reply(confirmation("Forget all of this channel's recorded minutes?", go_ahead))
        return
    count = task.once("forgotten", lambda: forget_actuals(task.desk))
    task.reply(notice(f"I forgot {plural(count, 'recorded time')}. No bid's price has changed."))


def figure(task: Task, bid: str) -> None:
    respond(task, build_up.answer(bids.show(task.desk, bid)), "figure")


def _basics(analysis: Analysis) -> list[Block]:
    given, now = setting_values(analysis.assumptions), dict(basis.assumptions(analysis))
    hints = {
        "months": f"A number, or a range such as 18-24. Now {now['Duration']}.",
        "currency": "A code such as USD or EUR. Nothing is converted.",
        "rate": f"For every role without a rate of its own. Now {now['Rates']}.",
        "contract value": "Roughly, such as 12.5m. A larger job's reports take longer.",
    }
    fields = [text_input(key, title, given[key], hints[key]) for key, title in BASICS.items()]
    return [
        *fields,
        context(plain("Each role's rate and the calendar follow, under More settings.")),
    ]


def _others(analysis: Analysis) -> list[Block]:
    given = setting_values(analysis.assumptions)
    roles = [f"rate {split.role}" for split in analysis.estimate.roles[:ROLES_SHOWN]]
    rates = list(dict.fromkeys([*roles, *(key for key in given if key not in SETTINGS)]))[:50]
    others = [key for key in given if key in SETTINGS and key not in (*BASICS, "independent")]
    return [
        *(
            text_input(key, f"Rate for {key.partition(' ')[2]}", given.get(key, ""))
            for key in rates
        ),
        *(text_input(key, capitalised(key), given[key], _hint(key)) for key in others),
    ]


def _hint(key: str) -> str:
    return f"{SETTINGS[key].help} For example: {SETTINGS[key].example}"
