from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reqcore.inputs import values
from reqcore.inputs.edits import parse_edit
from reqcore.inputs.prose import settings_said
from reqcore.inputs.settings import SETTINGS, apply_settings, parse_settings, setting_values
from reqcore.inputs.settings_file import read_settings
from reqcore.model.duties import Kind
from reqcore.model.effort import Range, Role
from reqcore.model.errors import InvalidInputError
from reqcore.model.pricing import Assumptions, Rate
from reqcore.tables.notation import format_roles
from tests.price.builders import assume


def read_assumptions(data, name):
    return parse_settings(read_settings(data, name), Assumptions()).over(Assumptions())


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ("months 18-24", {"months": Range(18, 21, 24)}),
        ("Months: 18, 20, 26", {"months": Range(18, 20, 26)}),
        ("duration 18 to 24 months", {"months": Range(18, 21, 24)}),
        ("duration=1,5 years", {"months": Range.exactly(18)}),
        ("18 months", {"months": Range.exactly(18)}),
        ("months 9 working_days=490", {"working_days": Range.exactly(490)}),
        ("duration 490 working days", {"working_days": Range.exactly(490)}),
        ("rate 85", {"rate": 85}),
        ("rate all 85", {"rate": 85}),
        ("rate for all: €85", {"rate": 85, "currency": "EUR"}),
        ("rate 850 ALL", {"rate": 850, "currency": "ALL"}),
        ("rate 60 pounds", {"rate": 60, "currency": "GBP"}),
        ("rate .5", {"rate": 0.5}),
        ("rate $85/h", {"rate": 85}),
        ("rate 85,50 €", {"rate": 85.5, "currency": "EUR"}),
        ("rate Schedulers 110 CAD", {"rates": (Rate("scheduler", 110),), "currency": "CAD"}),
        ("rate crew leader: 50", {"rates": (Rate("crew leader", 50),)}),
        ("scheduler rate 110", {"rates": (Rate("scheduler", 110),)}),
        ("rate clerk 40; rate clerk default", {}),
        ("start 3 March 2027", {"start": date(2027, 3, 3)}),
        ("rate Rs. 500", {"rate": 500, "currency": "INR"}),
        ("working days per week 6", {"days_per_week": 6}),
        ("overhead Foreman, crew leaders", {"overhead": ("foreman", "crew leader")}),
        ("contract value 12.5m", {"contract_value": 12_500_000}),
        ("value 12,500,000 gbp", {"contract_value": 12_500_000, "currency": "GBP"}),
        ("include notices", {"headline": (Kind.REPORT, Kind.NOTICE)}),
        ("include all exclude reports", {"headline": (Kind.SUBMITTAL, Kind.NOTICE)}),
        (
            "months 6, rate 9 and currency eur",
            {"months": Range.exactly(6), "rate": 9, "currency": "EUR"},
        ),
        ("duration 6 months rate 9", {"months": Range.exactly(6), "rate": 9}),
    ],
)
def test_settings(text, fields):
    assert assume(text) == Assumptions(**fields)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("rate -5", "rate: -5 is out of range"),
        ("rate scheduler -5", "out of range"),
        ("rate per day 600", "cost of an hour"),
        ("rate 600 per day", "not a number"),
        ("rate 1,500", "could be 1.5 or 1500"),
        ("rate", "give a value"),
        ("months 24-18", "minimum, 24, is above the maximum"),
        ("months 18,24", "two readings"),
        ("months 0", "out of range"),
        ("months nan", "not a figure"),
        ("duration 500 days", "working days or calendar days"),
        ("months 18 rate lots", 'rate: "lots" is not a number'),
        ("start 03/04/2027", "3 April 2027 or 4 March 2027"),
        ("shifts 1.5", "whole number"),
        ("currency dollars", "not a currency"),
        ("currency EUR rate 90 USD", "nothing is converted"),
        ("currency EUR rate $90", "nothing is converted"),
        ("rate £85, currency EUR", "in GBP, and nothing is converted"),
        ("exclude reports", "nothing to price"),
        ("mnths 18", 'Did you mean "months"'),
    ],
)
def test_nonsense_is_refused(text, message):
    with pytest.raises(InvalidInputError, match=message):
        assume(text)


def test_every_example_applies_and_reads_back():
    for key, setting in SETTINGS.items():
        given = assume(f"rate clerk 1.1250\n{key} {setting.example}")
        typed = (f"{key} {value}" for key, value in setting_values(given).items() if value)
        assert assume("\n".join(typed)) == given


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.sampled_from(list(SETTINGS)), st.text("0159 .,-/:%$€emhx²٣", max_size=12))
def test_any_value_is_applied_or_refused_in_one_line(key, value):
    try:
        assert isinstance(apply_settings(Assumptions(), f"{key} {value}"), Assumptions)
    except InvalidInputError as error:
        assert "\n" not in str(error)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "# Our bid\nmonths 18-24\n\nrate 85  # all in\nrate site clerk 40\n"),
        ("a.yaml", "rates:\n  site clerk: 40\nmonths: [18, 24]\nrate: 85\n"),
        ("a.ini", "[bid]\nmonths = 18-24\nrate = 85\n[rates]\nsite_clerk = 40\n"),
        ("a.toml", 'months = [18, 24]\nrate = 85.0\n[rates]\n"site clerk" = 40\n'),
        ("a.json", '{"months": {"min": 18, "max": 24}, "rate": 85, "rates": {"site clerk": 40}}'),
        ("a.csv", "Bid\nSetting;Value\nMonths;18-24\nRate;85,0\nRate site clerk;40\nCrew;\n"),
        ("a.csv", "months,18-24\nrate,85\nrate site clerk,40\n"),
    ],
)
def test_assumption_files(name, text):
    assert read_assumptions(text.encode(), name) == assume(
        "months 18-24 rate 85 rate site clerk 40"
    )


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.txt", "months 18\nrate -85", "a.txt, line 2: rate"),
        ("a.csv", "setting,value\nrate,-85", 'a.csv, row 2, column "value": rate'),
        ("a.toml", "rate = ", "not valid TOML"),
        ("a.txt", "\n", "no settings"),
    ],
)
def test_a_bad_file_is_refused_with_its_place(name, text, message):
    with pytest.raises(InvalidInputError, match=message):
        read_assumptions(text.encode(), name)


@pytest.mark.parametrize(
    ("text", "points"),
    [
        ("90", (90, 90, 90)),
        ("45/60/75", (45, 60, 75)),
        ("45,60,75", (45, 60, 75)),
        ("45 60 75", (45, 60, 75)),
        ("1–2 h", (60, 90, 120)),
        ("30 min to 1.5 hours", (30, 60, 90)),
        ("1:30", (90, 90, 90)),
        ("1h30", (90, 90, 90)),
    ],
)
def test_minutes(text, points):
    assert values.parse_minutes(text) == Range(*points)


@pytest.mark.parametrize(
    ("text", "roles"),
    [
        ("Scheduler; 4 superintendents", {"scheduler": 1, "superintendent": 4}),
        ("QA/QC manager, clerk x2", {"qa/qc manager": 1, "clerk": 2}),
        ("health and safety lead\nclerk (3)", {"health and safety lead": 1, "clerk": 3}),
        ("scheduler 70%, clerk", {"scheduler": 70, "clerk": 30}),
    ],
)
def test_roles(text, roles):
    parsed = values.parse_roles(text)
    assert parsed == tuple(Role(*role) for role in roles.items())
    assert values.parse_roles(format_roles(parsed)) == parsed


@pytest.mark.parametrize("text", ["40%", "0.4", "0,4", "40"])
def test_shares(text):
    assert values.parse_share(text) == 0.4


@pytest.mark.parametrize(
    ("parse", "text"),
    [
        (values.parse_minutes, "-5"),
        (values.parse_minutes, "60/45/75"),
        (values.parse_minutes, "2 days"),
        (values.parse_share, "140%"),
        (values.parse_share, "1.5"),
        (values.parse_roles, "a 70%; b 70%"),
        (values.parse_roles, "12"),
        (values.parse_kind, "memo"),
    ],
)
def test_bad_values(parse, text):
    with pytest.raises(InvalidInputError):
        parse(text)


@pytest.mark.parametrize(
    "text",
    [
        "markup 10% escalation 4% percentile P70",
        "mark-up 10, escalation 4 % a year and bid at p70",
        "markup 0.1\ninflation 0,04\npercentile 70",
    ],
)
def test_markup_escalation_and_percentile(text):
    given = assume(text)
    assert (given.markup, given.escalation, given.percentile) == (0.1, 0.04, 70)


@pytest.mark.parametrize("text", ["escalation 0.5", "markup -3%", "markup 300%", "percentile 100"])
def test_an_unclear_or_unlikely_percentage_is_refused(text):
    with pytest.raises(InvalidInputError, match=text.split()[0]):
        assume(text)


@pytest.mark.parametrize(("word", "code"), [("euros", "EUR"), ("pounds", "GBP"), ("rupees", "INR")])
def test_a_sentence_names_a_currency_by_its_word(word, code):
    [setting], is_all = settings_said(f"Everything in {word} please")
    assert (assume(setting).currency, is_all) == (code, True)


@pytest.mark.parametrize(("text", "cost"), [("$0.75", 0.75), ("1.2k", 1200), ("0,00", None)])
def test_a_direct_cost_may_be_under_one_and_nothing_empties_it(text, cost):
    edit = parse_edit({"direct-cost": text})
    assert (edit.direct_cost, edit.cleared) == (cost, () if cost else ("direct_cost",))
