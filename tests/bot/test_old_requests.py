"""What release 0.1 left in the queue, and in the buttons and forms that it posted, still runs."""

import inspect

import pytest

from bot.routes import ROUTES
from reqcore.store import jobs
from reqcore.usecases.statement_refs import statement_ref
from tests.bot.contracts import row_named
from tests.bot.fake.people import seen

WITH_FILES = {
    "take_upload": {"files": []},
    "read_upload": {"files": []},
    "take_sheet": {"file": "F1", "use": "compare"},
    "read_sheet": {"files": [], "use": "compare"},
}


def requests_of_0_1(analysis):
    """Each action with the arguments that it was given, in an order in which all can run."""
    bid = {"bid": analysis.bid.id}
    daily, safety, progress = (row_named(analysis, it) for it in ("daily", "safety", "progress"))
    row = bid | {"ref": progress.id, "at": None}
    statement = statement_ref(progress.findings[0].citation)
    plain = "help check_channel compare keep learn learn_rollback learn_export learn_forget"
    of_a_bid = "export_menu summary refresh reread keep_apart delete set_form reprice search_form"
    return [
        *((name, {}) for name in plain.split()),
        *((name, bid) for name in [*of_a_bid.split(), "whatif", "learn_ask"]),
        *((name, bid | {"page": 1}) for name in ("rows", "history")),
        *((name, row) for name in ("edit_form", "merge_form", "split_form", "confirm")),
        ("list", {"page": 0}),
        ("guess", bid | {"text": "P 90"}),
        ("percentile", bid | {"text": "90"}),
        ("export", bid | {"text": "xlsx"}),
        ("review", bid | {"at": 1}),
        ("row", bid | {"text": daily.id}),
        ("search", bid | {"text": "herons", "page": 0}),
        ("search_submitted", bid | {"values": {"words": "herons"}}),
        ("set", bid | {"text": "months 9"}),
        ("set_submitted", bid | {"values": {"rate": "70", "shifts": "2", "save": "yes"}}),
        ("defaults", bid | {"text": ""}),
        ("actuals", bid | {"text": "forget"}),
        ("add_form", bid | {"ref": ""}),
        ("add_submitted", bid | {"ref": "", "values": {"name": "Tide log", "frequency": "daily"}}),
        ("edit_submitted", row | {"values": {"minutes": "77", "phase": "none"}}),
        ("split_submitted", row | {"values": {"citations": statement}}),
        ("merge_submitted", row | {"values": {"rows": safety.id}}),
        ("reject", bid | {"ref": daily.id, "at": 0}),
        ("undo", bid | {"text": "", "at": 0}),
        ("learn_answer", bid | {"ref": statement, "duty": True}),
        ("learn_update", {}),
        ("rename", bid | {"text": "Old quay"}),
        ("join", bid | {"into": analysis.bid.id}),
        ("lock", bid),
        ("unlock", bid),
        ("erase", {"bid": "B222222"}),
    ]


@pytest.mark.parametrize("action", WITH_FILES)
def test_a_job_about_files_still_fits_its_handler(action):
    inspect.signature(ROUTES[action].run).bind("task", **WITH_FILES[action])


def test_every_other_request_is_answered(bot, ana, desk, now):
    for number, (action, args) in enumerate(requests_of_0_1(now())):
        payload = {"action": action, "user": ana.user, "args": args, "outsider": False}
        payload |= {"thread": "", "response_url": "", "replace": False, "view": "", "progress": ""}
        key = f"{ana.channel.id}/{number}"
        jobs.enqueue(desk.store, key, desk.channel, ROUTES[action].kind, payload, ana.channel.id, 0)
    bot.settle()

    assert not [reply for reply in map(seen, ana.channel.whispers) if "went wrong" in reply]
    after = now()
    assert (after.bid.name, after.assumptions.shifts) == ("Old quay", 2)
    assert 77 in [row.effort.minutes.likely for row in after.deliverables if row.effort.minutes]
    assert row_named(after, "daily")
    assert row_named(after, "tide")
