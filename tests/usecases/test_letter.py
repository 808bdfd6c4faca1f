from dataclasses import replace

import pytest

from reqcore.model.bids import Purpose
from reqcore.model.documents import NOT_ENGLISH, UnreadPart
from reqcore.model.duties import Gap, GapKind
from reqcore.model.errors import InvalidInputError
from reqcore.render.exports import export
from reqcore.render.letter import paragraphs, points
from reqcore.usecases import assumptions, corrections, letter
from reqcore.usecases.desk import NotFoundError
from reqcore.usecases.undo import undo
from tests.render.builders import all_text
from tests.usecases.builders import CONTRACT, send

QUALIFICATION, REQUEST = Purpose
EXHIBITS = """
3.1 The Contractor shall submit a monthly cost report in the form of Exhibit C.

3.2 The Contractor shall submit a quarterly audit report in the form of Exhibit D.
"""


@pytest.fixture
def bid(desk):
    return send(desk, text=CONTRACT + EXHIBITS).analysis


def about(analysis, purpose, word):
    [point] = [it for it in points(analysis, purpose) if word in it.subject.lower()]
    return point


def test_a_qualification_is_struck_or_reworded_and_undo_brings_it_back(desk, bid):
    c, d = (about(bid, QUALIFICATION, f"exhibit {it}") for it in "cd")
    assert any("Exhibit C" in it and "Exhibit D" in it for it in paragraphs(bid, QUALIFICATION))
    letter.decide(desk, "", QUALIFICATION, [c.id.lower()], included=False)
    now = letter.reword(desk, "", QUALIFICATION, d.key, "We allow for our own form.").analysis
    written = paragraphs(now, QUALIFICATION)
    assert "We allow for our own form." in written
    assert "Exhibit" not in " ".join(written)
    assert "We allow for our own form." in all_text(export(now, "register.docx"))
    with pytest.raises(InvalidInputError, match="already out"):
        letter.decide(desk, "", QUALIFICATION, [c.id], included=False)
    with pytest.raises(NotFoundError, match="no qualification"):
        letter.decide(desk, "", QUALIFICATION, ["Q99"], included=False)
    undo(desk, "")
    assert points(undo(desk, "").analysis, QUALIFICATION) == points(bid, QUALIFICATION)


def test_a_persons_words_go_when_the_register_comes_to_contradict_them(desk, first):
    missing = about(corrections.reject(desk, "", "daily").analysis, QUALIFICATION, "daily")
    letter.reword(desk, "", QUALIFICATION, missing.id, "No diary is priced.")
    now = corrections.add(desk, "", "", {"name": "Site diary", "frequency": "daily"}).analysis
    assert "diary" not in " ".join(paragraphs(now, QUALIFICATION))


def test_no_daily_report_is_called_missing_while_anything_like_one_is_priced(desk, first):
    edit = {"name": "Inspector's record", "type": "daily-quality-report"}
    now = corrections.edit(desk, "", "daily", edit).analysis
    now = replace(now, gaps=(Gap(GapKind.CUSTOMARY, "Daily report"),))
    assert paragraphs(now, QUALIFICATION) == []
    assert paragraphs(replace(now, deliverables=now.deliverables[1:]), QUALIFICATION)


def test_the_clients_copy_asks_only_for_what_was_chosen_in_the_choosers_words(desk, bid):
    assert "Please send" not in all_text(export(bid, "register-client.docx"))
    c, d = (about(bid, REQUEST, f"exhibit {it}") for it in "cd")
    letter.decide(desk, "", REQUEST, [c.id], included=True)
    now = letter.reword(desk, "", REQUEST, d.id, "May we use our own audit form?").analysis
    text = all_text(export(now, "register-client.docx"))
    assert "Please send Exhibit C" in text
    assert "May we use our own audit form?" in text
    assert "Please send Exhibit D" not in text


def test_text_in_another_language_is_asked_for_in_english(bid):
    parts = UnreadPart("passage", 2, NOT_ENGLISH), UnreadPart("picture", 1, "too small for OCR")
    now = replace(bid, documents=(replace(bid.documents[0], unread_parts=parts),))
    assert "an English version of 2 passages" in about(now, REQUEST, "passage").words
    assert "a legible copy of 1 picture" in about(now, REQUEST, "picture").words


def test_both_word_files_carry_the_projects_name_and_the_firms(desk, first):
    assumptions.set_defaults(desk, "firm McRae & Crew Rates Ltd")
    send(desk, "next.txt", CONTRACT + EXHIBITS)
    now = assumptions.assume(desk, "", 'months 9 project name "Quay Wall, Phase 2"').analysis
    assert now.assumptions.months.likely == 9
    for name in ("register.docx", "register-client.docx"):
        text = all_text(export(now, name))
        assert "McRae & Crew Rates Ltd" in text
        assert "Quay Wall, Phase 2" in text
    assert assumptions.save_defaults(desk, "").project == ""
