import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

from reqcore.text import clean, listed, natural_order, plural, quoted, shorten


@pytest.mark.parametrize(
    ("found", "wanted"),
    [
        (listed(["a", "b", "c"]), "a, b and c"),
        (listed(["a", "b"], last="or"), "a or b"),
        (listed(["a", "b", "c"], 1), "a and 2 more"),
        (listed([]), ""),
        (plural(1, "row"), "1 row"),
        (plural(1_234_567, "row"), "1,234,567 rows"),
        (plural(4.46, "month"), "4.5 months"),
        (clean("a\x1b[2J\x00 b\n\u202ec"), "a [2J b c"),
        (clean("\x1b[31mred\x1b[0m"), "red"),
        (quoted("a\nb"), '"a b"'),
    ],
)
def test_text_is_written_as_people_write_it(found, wanted):
    assert found == wanted


def test_numbers_in_names_sort_by_value():
    assert natural_order("Addendum 2") < natural_order("addendum 10")


@settings(derandomize=True, deadline=None, max_examples=100)
@given(st.text(st.characters(exclude_categories=())), st.integers(2, 60))
def test_shortened_text_fits_and_is_legal_in_xml(text, limit):
    short = shorten(text, limit)
    etree.Element("text").text = short
    assert len(short) <= limit
    assert clean(text).startswith(short.removesuffix("…"))
