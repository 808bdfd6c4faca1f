"""phrasings.tsv is model-written: the words, the command meant, its bid, and any guess."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot import commands
from bot.routes import ROUTES
from bot.words.fields import split_fields
from bot.words.meaning import Meaning, understand
from reqcore.inputs.prose import settings_said
from reqcore.model.bids import Bid
from reqcore.model.errors import InvalidInputError

BIDS = [Bid("harbour", "B234567"), Bid("north quay", "B345678")]
IDS = {"": ""} | {bid.name: bid.id for bid in BIDS}
LINES = Path(__file__).with_name("phrasings.tsv").read_text("utf-8").splitlines()
PHRASINGS = [[*line.split("\t"), "", "", ""][:4] for line in LINES]


def meaning_of(typed, bids=BIDS):
    return understand(ROUTES, commands.spoken(typed), bids)


@pytest.mark.parametrize(("typed", "command", "bid", "guess"), PHRASINGS)
def test_a_phrasing_means_what_a_colleague_would_take_it_for(typed, command, bid, guess):
    assert meaning_of(typed) == (Meaning(command, IDS[bid], bool(guess)) if command else None)


def test_other_phrasings_reach_the_right_command():
    wrong = {}
    for line in Path(__file__).with_name("intents.tsv").read_text("utf-8").splitlines():
        typed, name = line.split("\t")
        meaning = meaning_of(typed)
        if (commands.literally(ROUTES, meaning.command)[0] if meaning else "none") != name:
            wrong[typed] = meaning
    assert wrong == {}


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from(" ".join(it[0] for it in PHRASINGS).split()) | st.text(max_size=4)))
def test_only_a_commands_own_name_changes_a_bid_without_asking(words):
    typed = commands.spoken(" ".join(words))
    if meaning := understand(ROUTES, typed, BIDS):
        name = commands.literally(ROUTES, meaning.command)[0]
        assert commands.request_for(ROUTES, meaning.command, "")[0] in ROUTES
        assert meaning.guessed or not ROUTES[name].changes or name in typed.lower()


@pytest.mark.parametrize(
    ("typed", "meaning"),
    [
        ("does it need a pump test report", Meaning("needs pump test report")),
        ("set rate pump operator 60", Meaning("set rate pump operator 60")),
        ("search pump", Meaning("search pump")),
        ("P90 for the pump station", Meaning("percentile P90", "B1")),
        ("P90 alder", Meaning("percentile P90", "alder")),
    ],
)
def test_a_word_of_a_bids_name_is_taken_for_it_only_where_it_can_be(typed, meaning):
    bids = [Bid("Alder Creek Pump Station", "B1"), Bid("Alder Road", "B2")]
    assert meaning_of(typed, bids) == meaning


@pytest.mark.parametrize(
    ("text", "settings"),
    [
        ("9 months, rate 95 EUR", ["9 months", "rate 95 eur"]),
        ("Here's the tender. It's an 18-month job at €95/h", ["18 months", "rate €95"]),
        ("Worth 12.5m, and our rate is 1200 KES", ["contract value 12.5m", "rate 1200 kes"]),
        ("Bids close in 2 months, so be quick", []),
        ("Tight one, 3 weeks", []),
        ("rates from 2024 are attached; overhead is high", []),
    ],
)
def test_only_a_clause_that_is_wholly_a_setting_is_one(text, settings):
    assert settings_said(text)[0] == settings


@pytest.mark.parametrize("typed", ["P90 BPKG77Z", "p90 for bpkg77z", "lock BPKG77Z"])
def test_an_unknown_id_is_not_taken_for_the_channels_own_bid(typed):
    meaning = understand(ROUTES, typed, [Bid("Harbour", "B222222")])
    assert (meaning.bid.upper(), meaning.guessed) == ("BPKG77Z", False)


@pytest.mark.parametrize(
    ("text", "row", "values"),
    [
        ("R3", "R3", {}),
        ("R3 frequency weekly minutes 45", "R3", {"frequency": "weekly", "minutes": "45"}),
        ("R3 Hours: 2, direct cost=450", "R3", {"hours": "2", "direct-cost": "450"}),
        ("R3 minutes 2 hours and roles clerk", "R3", {"minutes": "2 hours", "roles": "clerk"}),
        ("R3 minutes 2 hours, roles clerk", "R3", {"minutes": "2 hours", "roles": "clerk"}),
        ("Meeting minutes frequency weekly", "Meeting minutes", {"frequency": "weekly"}),
        ("delivery note log count 12", "delivery note log", {"count": "12"}),
        ("R3 name Head count log chance 50%", "R3", {"name": "Head count log", "chance": "50%"}),
        ("R3 deadline 48 hours after it", "R3", {"deadline": "48 hours after it"}),
        ("R3 note deadline is tight, hours 9", "R3", {"note": "deadline is tight, hours 9"}),
        ('R3 name "Delivery note log" note Hi', "R3", {"name": "Delivery note log", "note": "Hi"}),
        ("R3 --deadline by noon --note Hi", "R3", {"deadline": "by noon", "note": "Hi"}),
    ],
)
def test_one_line_edits_several_fields(text, row, values):
    assert split_fields(text, ["Delivery note log"]) == (row, values)


def test_a_note_never_passes_for_a_part_of_what_goes_out():
    with pytest.raises(InvalidInputError, match="quotation marks"):
        split_fields("R3 name Site diary note we padded this")
