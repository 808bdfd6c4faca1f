"""The checklist of usual reports, as one form."""

from collections.abc import Iterator, Mapping, Sequence

from bot.features.changes import report, unlocked
from bot.task import Task
from bot.ui.answers import listing, quotation
from bot.ui.blocks import Block, context, header, section
from bot.ui.markup import bold, joined, plain
from bot.ui.modals import ModalForm, choice
from bot.ui.parts import source
from reqcore.model.bids import Analysis
from reqcore.model.duties import Check
from reqcore.model.errors import InvalidInputError
from reqcore.model.frequency import LABELS, Unit
from reqcore.render import checklist as content
from reqcore.render import dissent
from reqcore.render.answer import Section
from reqcore.render.formatting import place
from reqcore.usecases.checklist import Decision, answer
from reqcore.usecases.statement_refs import statement_ref

AS_SHOWN, NONE, LATER = "accept", "none", "later"
INSTEAD, ALSO = "instead", "also"
ROWS_SHOWN = 5
PERIODS = [str(it) for it in LABELS.values() if it.unit not in (Unit.CONTINUOUS, Unit.PERIODIC)]
ABOUT = (
    "These reports carry most of the price. Change what is wrong; the rest is accepted as shown."
)


def form(task: Task, bid: str) -> None:
    analysis = unlocked(task, bid)
    if not analysis.checklist:
        raise InvalidInputError(content.checklist(analysis, ()).headline)
    blocks = [source(analysis), section(plain(ABOUT))]
    blocks += [block for check in analysis.checklist for block in _question(analysis, check)]
    if (others := listing(dissent.elsewhere(analysis))).lines:
        blocks.append(others.block(min(ROWS_SHOWN, others.room())))
    # A form may stay open while an addendum arrives, and must accept only what it showed.
    shown = {it.type: it.rows for it in analysis.checklist}
    first = {
        it.type: statement_ref(it.quotes[0].citation) for it in analysis.checklist if it.quotes
    }
    args = {"bid": analysis.bid.id, "shown": shown, "first": first}
    task.show(ModalForm("The usual reports", "Sign off", "check_submitted", blocks, args))


def submitted(
    task: Task,
    bid: str,
    shown: Mapping[str, Sequence[str]],
    first: Mapping[str, str],
    values: Mapping[str, str],
) -> None:
    decisions = []
    for type_id, rows in shown.items():
        verb, _, clause = (values.get(type_id) or AS_SHOWN).partition(" ")
        period = values.get(f"{type_id} period", "").removeprefix(AS_SHOWN)
        if verb == AS_SHOWN and period and rows[1:]:
            verb, clause = ALSO, first.get(type_id, "")
        if verb != LATER:
            period = "" if verb == NONE else period
            decisions.append(Decision(type_id, verb == NONE, clause, verb == ALSO, period, rows))
    report(task, answer(task.desk, bid, decisions))


def _question(analysis: Analysis, check: Check) -> Iterator[Block]:
    card = content.card(analysis, check, in_full=True)
    yield header(card.title)
    if card.facts:
        rows = listing(Section("", card.facts))
        yield rows.block(min(ROWS_SHOWN + len(dissent.about(analysis, check.type)), rows.room()))
    quotes = [
        joined(bold(f"Clause {it.number}"), quotation(it, 400 if at == 0 else 220), by="\n")
        for at, it in enumerate(card.quotes)
    ]
    yield from map(section, quotes[:1])
    if quotes[1:]:
        yield context(joined(*quotes[1:], by="\n"))
    yield choice(check.type, "Answer", dict(_answers(analysis, check)), AS_SHOWN)
    periods = {AS_SHOWN: "As the clause says"} | {it: it.capitalize() for it in PERIODS}
    title = f"How often ({check.rows[0]}, or the chosen clause)" if check.rows[1:] else "How often"
    yield choice(f"{check.type} period", title, periods, AS_SHOWN)


def _answers(analysis: Analysis, check: Check) -> Iterator[tuple[str, str]]:
    rows = content.rows_of(analysis, check)
    holders = {it.citation: row for row in rows for it in row.findings}
    yield AS_SHOWN, "As shown" if rows else "There is none"
    for number, quote in enumerate(check.quotes, 1):
        ref, where = statement_ref(quote.citation), place(quote.citation, document=False)
        held = holders.get(quote.citation)
        if not rows:
            yield f"{INSTEAD} {ref}", f"Clause {number} requires it ({where})"
        elif not held:
            yield f"{INSTEAD} {ref}", f"Clause {number} in its place ({where})"
            yield f"{ALSO} {ref}", f"Clause {number} as well ({where})"
        elif number <= len(rows):
            if rows[1:]:
                yield f"{INSTEAD} {ref}", f"Only {held.id} (clause {number})"
            if not analysis.estimate.counts(analysis.priced(held.id)):
                yield f"{ALSO} {ref}", f"Put {held.id} in the price"
    if rows:
        yield NONE, "There is none"
    yield LATER, "Decide later"
