import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reqcore.model.documents import Citation
from reqcore.render import formatting

quick = settings(derandomize=True, deadline=None, max_examples=100)


@pytest.mark.parametrize(
    ("function", "value", "text"),
    [
        (formatting.number, 1127.4, "1,127"),
        (formatting.number, 4.46, "4.5"),
        (formatting.number, 99.97, "100"),
        (formatting.number, 0.042, "0.04"),
        (formatting.whole, -0.2, "0"),
        (formatting.compact, 412_345, "412k"),
        (formatting.compact, 999_960, "1M"),
        (formatting.compact, 2.5e9, "2.5bn"),
        (formatting.hours, 1126.6, "1,127 h"),
        (formatting.hours, 0.5, "0.5 h"),
        (formatting.percent, 0.424, "42%"),
        (formatting.percent, 0.0034, "0.34%"),
        (formatting.page_list, [7, 2, 1, 3, 3], "1-3, 7"),
    ],
)
def test_values_are_written_as_people_write_them(function, value, text):
    assert function(value) == text


def test_a_rate_shows_cents_only_if_it_has_them():
    assert formatting.hourly(1200, "KES") == "KES 1,200 an hour"
    assert formatting.hourly(73.5, "USD") == "USD 73.50 an hour"


@pytest.mark.parametrize(
    ("page", "clause", "section", "place"),
    [
        (41, "1.5.A", "01 33 00 Submittal Procedures", "p. 41, 01 33 00, cl. 1.5.A"),
        (3, "", "Exhibit B-2 Permit Conditions", "p. 3, Exhibit B-2"),
        (None, "8.2", "General Conditions", "General Conditions, cl. 8.2"),
        (None, "", "", "a.pdf"),
    ],
)
def test_a_place_gives_what_is_known(page, clause, section, place):
    assert formatting.place(Citation("a.pdf", "", 0, page, clause, "", section), False) == place


@quick
@given(st.sets(st.integers(1, 60), min_size=1))
def test_a_page_list_names_exactly_its_pages(pages):
    runs = (run.split("-") for run in formatting.page_list(pages).split(", "))
    assert {page for run in runs for page in range(int(run[0]), int(run[-1]) + 1)} == pages
