import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reqcore.tables.decoding import text_of


@settings(derandomize=True, deadline=None)
@given(st.text(st.characters(categories=["L", "N", "P", "S"]), max_size=12))
def test_utf_8_is_never_taken_for_anything_else(value):
    text = f"months 18\nrate {value}850\n"
    assert text_of(text.encode()) == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("before", ["", "Gates are locked. " * 20_000], ids=["short", "long"])
def test_one_currency_sign_is_enough(encoding, before):
    text = f"{before}months 18\nrate €85\n"
    assert text_of(text.encode(encoding)) == text
