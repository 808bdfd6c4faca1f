import logging
import re

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.runtime.logs import Discreet
from bot.ui.blocks import Listing, button, buttons, header, message, section
from bot.ui.markup import blockquote, bold, fact, plain
from reqcore.read.sources import Source
from reqcore.usecases import registers
from tests.bot.fake.limits import message_breaches
from tests.bot.fake.people import has_button, seen

PIECES = st.sampled_from([*"<>&*_~`:@|\n é漢", "<!here>", "&lt;", "smile", "x" * 400, "&" * 400])
TEXT = st.lists(PIECES, max_size=12).map("".join)
seeded = settings(derandomize=True, deadline=None, max_examples=100)


@seeded
@given(TEXT, st.integers(10, 600))
def test_escaped_text_is_inert_and_within_its_limit(text, limit):
    escaped = plain(text, limit)
    assert len(escaped) <= limit
    assert not re.search(r"[<>*`\n]|&(?!amp;|lt;|gt;)|(?<!\w)[_~]|:\w+:", escaped)


def test_ordinary_text_is_unchanged():
    text = "Vol_1_final.pdf, cl. 4.2: report by 10:30 (see “Annex B”)"
    assert plain(text) == text


@seeded
@given(TEXT, TEXT, st.lists(st.integers(0, 60), max_size=8))
def test_any_message_fits_and_keeps_its_buttons(label, text, lengths):
    built = message(
        f"Summary {text}",
        header(text),
        *(Listing(label, [fact(label, text)] * length) for length in lengths),
        section(bold(label), blockquote(text, 900)),
        buttons(button("Review", "review", bid="B234567")),
    ).arguments()
    assert list(message_breaches(built)) == []
    assert has_button(built, "Review")


def test_lines_that_do_not_fit_are_counted():
    text = seen(message("", Listing("Rows", [plain(f"row {n}") for n in range(3000)])).arguments())
    assert text.endswith(f"… and {3000 - text.count('row '):,} more")


def test_a_register_of_3000_rows_stays_inside_slacks_limits(ana, desk, tmp_path):
    rows = (f"Report {n} on <R&D> {'très long ' * 15},weekly,10,20,30" for n in range(3000))
    header_row = "Name,Frequency,Min minutes,Likely minutes,Max minutes"
    (path := tmp_path / "long.csv").write_text("\n".join([header_row, *rows]), encoding="utf-8")
    registers.start_from_register(desk, Source("long.csv", path))

    # The fake fails any reply that breaks a limit.
    assert "3,000 reports" in seen(ana.command("details"))
    assert "13 to 24 of 3,000" in seen(ana.click(ana.command("rows"), "Next"))
    assert "of the cost is reviewed" in seen(ana.command("review"))
    assert "Rows that are not listed" in seen(ana.click(ana.command("row R7"), "Merge"))
    assert "Try your own" in seen(ana.command("whatif"))


def test_a_traceback_is_logged_without_its_message():
    quote = "The Contractor shall"
    try:
        raise ValueError(quote)
    except ValueError as error:
        details = type(error), error, error.__traceback__
    for name in ("bot.runtime", "slack_bolt.App"):
        text = "Failed with xoxb-12-ab" if name.startswith("bot") else f"Failed: {quote}"
        record = logging.LogRecord(name, logging.ERROR, "", 0, text, None, details)
        line = Discreet().format(record)
        assert "test_limits.py" in line
        assert line.endswith("ValueError")
        assert quote not in line
        assert "xoxb" not in line
