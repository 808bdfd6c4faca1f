"""Every action that a command, a button, a form or another job can ask for, by name."""

from functools import partial

from bot.commands import Route, Takes
from bot.dispatch import dispatch
from bot.features import (
    assumptions,
    award,
    bids,
    channels,
    checklist,
    corrections,
    documents,
    done,
    export,
    guests,
    help,
    history,
    home,
    learning,
    letter,
    norms,
    opening,
    owners,
    plain_words,
    review,
    rows,
    search,
    second_reader,
    shortcuts,
    spreadsheets,
    summary,
    uploads,
    weekly,
    whatif,
)
from bot.features.changes import changing
from bot.features.replies import answering, showing
from bot.requests import JobKind
from bot.task import Task
from reqcore.model.bids import Purpose
from reqcore.render import questions
from reqcore.render.summary import details
from reqcore.usecases.assumptions import reprice
from reqcore.usecases.bids import unlock
from reqcore.usecases.requirement import requirement
from reqcore.usecases.uploads import reread

ROUTES: dict[str, Route] = {
    # Files
    "take_upload": Route(uploads.take_upload, guarded=False),  # it guards all but screenshots
    "read_upload": Route(opening.read_upload, kind=JobKind.READING),
    "take_files": Route(uploads.take_files),
    "count": Route(
        documents.count,
        "count report.pdf",
        "Price a file that was left out.",
        Takes.TEXT,
        changes=True,
    ),
    "omit": Route(
        documents.omit, "omit old.pdf", "Leave a file out of the price.", Takes.TEXT, changes=True
    ),
    "take_sheet": Route(spreadsheets.take_sheet),
    "read_sheet": Route(spreadsheets.read_sheet, kind=JobKind.READING),
    "export_menu": Route(export.export_menu),
    "export": Route(
        export.export,
        "export client",
        "Post the docx, client, xlsx, notices, submittals or charts.",
        Takes.TEXT,
    ),
    # The channel and its bids
    "help": Route(
        lambda task, full=False: help.show_help(task, ROUTES, full),
        "help",
        "Some examples, and this list.",
        Takes.NOTHING,
        aliases=("?", "-h", "--help"),
        guarded=False,
    ),
    "guess": Route(lambda task, **args: plain_words.respond_to(task, ROUTES, **args)),
    "list": Route(bids.listing, "list", "This channel's bids.", Takes.NOTHING, aliases=("bids",)),
    "summary": Route(
        summary.summary, "summary", "The summary again. /reqcost alone does the same."
    ),
    "details": Route(showing(details), "details", "The whole summary."),
    "why": Route(showing(questions.why), "why", "What the price is made of."),
    "missing": Route(showing(questions.missing), "missing", "What the price leaves out."),
    "ready": Route(summary.ready, "ready", "What the bid still needs.", aliases=("status",)),
    "needs": Route(
        answering(requirement),
        "needs daily report",
        "Whether it is required, and how often.",
        Takes.TEXT,
    ),
    "refresh": Route(summary.refresh),
    "percentile": Route(summary.percentile, "P90", "Hours and cost at any percentile.", Takes.TEXT),
    "whatif": Route(
        whatif.whatif,
        "whatif drop R3",
        "What a change saves. Alone, the best to ask for.",
        Takes.TEXT,
    ),
    "whatif_apply": Route(whatif.apply),
    "propose_form": Route(whatif.propose_form, opens_form=True),
    "propose_submitted": Route(whatif.propose),
    "proposals": Route(whatif.proposals, "proposals", "What the client's copy proposes."),
    "withdraw_proposal": Route(whatif.withdraw),
    "compare": Route(
        spreadsheets.compare, "compare", "Check the register against your own list.", Takes.NOTHING
    ),
    "history": Route(history.history, "history", "Who changed what.", aliases=("log",)),
    "revision": Route(history.revision, "revision 4", "The bid as it was then.", Takes.TEXT),
    "undo": Route(
        history.undo,
        "undo 4",
        "Take back a revision. Alone, your own latest.",
        Takes.TEXT,
        changes=True,
    ),
    "rename": Route(bids.rename, "rename Harbour works", "Name the bid.", Takes.TEXT, changes=True),
    "lock": Route(bids.lock, "lock", "Freeze the revision that you submit.", changes=True),
    "unlock": Route(changing(unlock), "unlock", "Allow changes again.", changes=True),
    "reread": Route(
        changing(reread),
        "reread",
        "Find the duties again with today's classifier.",
        kind=JobKind.READING,
        changes=True,
    ),
    "join": Route(bids.join),
    "keep_apart": Route(bids.keep_apart),
    "delete": Route(
        bids.delete,
        "delete",
        "Remove the bid's files, text and figures, after asking.",
        members_only=True,
    ),
    "erase": Route(bids.erase, members_only=True),
    "keep": Route(bids.keep),
    # Other places than a channel
    "home": Route(home.home, guarded=False),
    "price_this": Route(shortcuts.price_this),
    "add_to_bid": Route(shortcuts.add_to_bid, opens_form=True),
    "add_to_bid_submitted": Route(shortcuts.submitted),
    # Who is in a channel, and what was missed. Those that are not guarded here guard themselves.
    "guests": Route(
        guests.show_guests,
        "guests",
        "Say which guests may see figures.",
        Takes.NOTHING,
        members_only=True,
    ),
    "decide_guest": Route(guests.decide, members_only=True),
    "greet": Route(channels.greet, guarded=False),
    "check_channel": Route(channels.check_channel, guarded=False),
    "members_changed": Route(channels.members_changed, guarded=False),
    "follow_id": Route(channels.follow_id, guarded=False),
    "file_shared": Route(channels.file_shared, guarded=False),
    "catch_up": Route(channels.catch_up, guarded=False),
    "catch_up_channel": Route(channels.catch_up_channel, guarded=False),
    # Assumptions
    "set": Route(
        assumptions.assume,
        "set months 18 rate 95 EUR",
        "Set assumptions. Alone, it opens a form.",
        Takes.TEXT,
        alone="set_form",
        changes=True,
    ),
    "assumptions": Route(assumptions.show, "assumptions", "What the price assumes."),
    "set_form": Route(assumptions.form, opens_form=True),
    "set_submitted": Route(assumptions.submitted, check=assumptions.check),
    "defaults": Route(
        assumptions.defaults,
        "defaults save",
        "Show, save or set the rates for new bids here.",
        Takes.TEXT,
    ),
    "figure": Route(assumptions.figure, "figure", "From the base estimate to the bid figure."),
    "norms": Route(
        norms.norms, "norms save", "Your own effort by type. Save takes a bid's.", Takes.TEXT
    ),
    "norms_workbook": Route(norms.workbook),
    "actuals": Route(
        assumptions.actuals,
        "actuals forget",
        "Empty the channel's recorded minutes.",
        Takes.TEXT,
        members_only=True,
    ),
    "reprice": Route(
        changing(reprice),
        "reprice",
        "Price again with the channel's latest norms and actuals.",
        changes=True,
    ),
    # Review
    "check": Route(
        checklist.form,
        "check",
        "Sign off the usual reports.",
        aliases=("checklist",),
        opens_form=True,
    ),
    "check_submitted": Route(checklist.submitted),
    "review": Route(review.next_doubt, "review", "Confirm, reject and correct what is in doubt."),
    "rows": Route(
        rows.rows,
        "rows weekly by hours",
        "The register, or some of it.",
        Takes.TEXT,
        aliases=("register",),
    ),
    "row": Route(
        rows.row,
        "row R3",
        "One row, with its quotes and its buttons.",
        Takes.TEXT,
    ),
    "confirm": Route(
        review.confirm, "confirm R3 R4", "Say that rows are duties.", Takes.TEXT, changes=True
    ),
    "reject": Route(
        review.reject, "reject R5", "Say that rows are no duties.", Takes.TEXT, changes=True
    ),
    "merge": Route(
        review.merge, "merge R3 R5", "Merge rows into the first.", Takes.TEXT, changes=True
    ),
    "edit": Route(
        review.edit,
        "edit R3 frequency weekly hours 2",
        "Change a row's fields.",
        Takes.TEXT,
        changes=True,
    ),
    "edit_form": Route(corrections.row_form(corrections.edit_form), opens_form=True),
    "edit_submitted": Route(corrections.edit, check=corrections.check_fields),
    "merge_form": Route(corrections.row_form(corrections.merge_form), opens_form=True),
    "merge_submitted": Route(corrections.merge),
    "split_form": Route(corrections.row_form(corrections.split_form), opens_form=True),
    "split_submitted": Route(corrections.split),
    "search": Route(
        search.search,
        "search site diary",
        "Find a missed duty and add it.",
        Takes.TEXT,
        aliases=("add", "find"),
        alone="search_form",
    ),
    "search_form": Route(search.search_form, opens_form=True),
    "search_submitted": Route(search.search_submitted),
    "add_form": Route(corrections.add_form, opens_form=True),
    "add_submitted": Route(corrections.add, check=corrections.check_fields),
    "reader": Route(
        second_reader.reader,
        "reader off",
        "The second reader: show it, or say on, off or ask.",
        Takes.TEXT,
    ),
    "shortlist": Route(second_reader.shortlist, "shortlist", "What the second reader is sent."),
    "second_reading": Route(second_reader.second_reading, kind=JobKind.ASKING),
    # What goes out
    "qualifications": Route(
        partial(letter.show, Purpose.QUALIFICATION),
        "qualifications",
        "Strike or reword the bid's qualifications.",
    ),
    "requests": Route(
        partial(letter.show, Purpose.REQUEST), "requests", "Choose what the client's copy asks for."
    ),
    "letter_decide": Route(letter.decide),
    "letter_form": Route(letter.form, opens_form=True),
    "letter_submitted": Route(letter.submitted),
    # After award
    "award": Route(
        award.award,
        "award 1 March 2027",
        "Once it is won: freeze the budget and date its duties.",
        Takes.TEXT,
        alone="award_form",
        changes=True,
    ),
    "award_form": Route(award.form, opens_form=True),
    "award_submitted": Route(award.submitted, check=award.check),
    "calendar": Route(
        award.calendar, "calendar", "Each row's next date and owner.", after_award=True
    ),
    "due": Route(
        done.due,
        "due",
        "What is overdue, and due in the next 7 days.",
        Takes.TEXT,
        aliases=("overdue",),
        after_award=True,
    ),
    "assign": Route(
        owners.assign,
        "assign R3 me",
        "Give rows to @someone, or to nobody.",
        Takes.TEXT,
        aliases=("reassign",),
        changes=True,
        after_award=True,
    ),
    "assign_form": Route(owners.form, opens_form=True),
    "assign_submitted": Route(owners.submitted),
    "done": Route(
        done.done,
        "done R3 45",
        "Mark its oldest open one as done, in so many minutes.",
        Takes.TEXT,
        changes=True,
        after_award=True,
    ),
    "done_form": Route(done.form, opens_form=True),
    "done_submitted": Route(done.submitted, check=done.check),
    "time_form": Route(done.correction_form, opens_form=True),
    "time_submitted": Route(done.corrected, check=done.check),
    "undone": Route(
        done.undone, "undone R3", "Take that back.", Takes.TEXT, changes=True, after_award=True
    ),
    "budget": Route(award.budget, "budget", "Budget, spent and forecast.", after_award=True),
    "reminders": Route(
        weekly.reminders,
        "reminders monday 8:00",
        "Post what is due each week, or turn that off.",
        Takes.TEXT,
        aliases=("reminder",),
        changes=True,
        after_award=True,
    ),
    "post_weekly": Route(weekly.post_weekly, guarded=False),  # each post is guarded
    # Learning. What needs the classifier runs where it is already loaded.
    "learn": Route(
        learning.status,
        "learn",
        "Teach the classifier: ask, update, rollback, export or forget.",
        Takes.NOTHING,
    ),
    "learn_ask": Route(learning.ask, kind=JobKind.READING),
    "learn_answer": Route(learning.answer, kind=JobKind.READING),
    "learn_update": Route(learning.update, kind=JobKind.READING),
    "learn_rollback": Route(learning.roll_back),
    "learn_export": Route(learning.export),
    "learn_forget": Route(learning.forget, members_only=True),
}


def perform(task: Task) -> None:
    dispatch(task, ROUTES)
