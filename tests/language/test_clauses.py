"""One spelling for each exhibit and section, however a contract writes it."""

import pytest

from reqcore.language.clauses import parts_named


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("See Annexure-3, ANNEXURE – 3 and Annexure No. 3.", ["Annexure 3"] * 3),
        ('Exhibit "A" and EXHIBIT B-2', ["Exhibit A", "Exhibit B-2"]),
        ("Appendix R-2C, Annex XA and Schedule BB", ["Appendix R-2C", "Annex XA", "Schedule BB"]),
        ("Section 013300 and section 01 74 19", ["Section 01 33 00", "Section 01 74 19"]),
        ("SCHEDULE OF VALUES", []),
        ("APPENDIX TO TENDER", []),
    ],
)
def test_exhibits_and_sections_are_named_in_one_spelling(text, names):
    assert [name for name, _ in parts_named(text)] == names
