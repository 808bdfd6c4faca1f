"""A tender of several files: what counts, what amends what, and that order has no say."""

import io
import random

import docx
import pytest

import reqcore
from reqcore.model.duties import GapKind
from reqcore.model.errors import NoTenderError
from reqcore.render.summary import doubts
from reqcore.usecases import bids, corrections, documents, uploads
from reqcore.usecases.undo import undo
from tests.extract.test_genre import BROCHURE, QUOTATION
from tests.usecases.builders import CONTRACT, VOLUME, addendum, file, row, rows, send

TIMED = CONTRACT + "\n2.3 The Contract Time is 18 months.\n"
SECTION = """SECTION {} {}

PART 1 GENERAL

1.1 The Contractor shall keep the roads around the site clean at all times.

1.2 The Contractor shall protect the trees that the drawings show.

1.3 {}

END OF SECTION

"""
BROKEN = b"%PDF-1.7\nnot really"


def as_word(text):
    made, saved = docx.Document(), io.BytesIO()
    for paragraph in text.strip().split("\n\n"):
        made.add_paragraph(paragraph)
    made.save(saved)
    return saved.getvalue()


def priced(analysis):
    return sorted((it.name, str(it.frequency.value)) for it in analysis.deliverables)


def absent(analysis):
    return [it.name for it in analysis.gaps if it.kind is GapKind.ABSENT]


TENDER = {
    "conditions": TIMED,
    "volume 2": VOLUME,
    "first": 'ADDENDUM NO. 1\n\n1. Delete clause 1.3.\n\n2. In clause 1.4, replace "monthly" with'
    ' "weekly".\n\n3. The Contract Time is changed to 20 months.',
    "second": 'ADDENDUM NO. 2\n\n1. In clause 1.4, replace "weekly" with "quarterly".'
    "\n\n2. The Contract Time is changed to 24 months.",
}


def shuffled(seed):
    """The tender's files in some order, each as text, as Word, or as both."""
    rng, files = random.Random(seed), []
    for name, text in TENDER.items():
        forms = [(f"{name}.txt", text.encode()), (f"{name}.docx", as_word(text))]
        files += rng.sample([*forms, (f"{name} (1).txt", text.encode())], rng.randint(1, 3))
    return rng.sample(files, len(files))


def analyzed(folder, files, **options):
    folder.mkdir(exist_ok=True)
    for name, content in files:
        (folder / name).write_bytes(content)
    return reqcore.analyze(*(folder / name for name, _ in files), **options)


@pytest.fixture(scope="module")
def plain(tmp_path_factory):
    files = [(f"{name}.txt", text.encode()) for name, text in TENDER.items()]
    return analyzed(tmp_path_factory.mktemp("plain"), files)


@pytest.mark.parametrize("seed", range(5))
def test_a_tender_has_one_price_in_any_order_format_or_number_of_copies(plain, tmp_path, seed):
    assert (plain.months.value, rows(plain, "safety")) == (24, [])
    assert rows(plain, "waste")[0].frequency.value.label == "quarterly"
    analysis = analyzed(tmp_path, shuffled(seed))
    assert (priced(analysis), analysis.estimate.cost) == (priced(plain), plain.estimate.cost)


@pytest.mark.parametrize("seed", range(3))
def test_and_when_its_files_come_one_by_one(plain, desk, seed):
    for content, name in {content: name for name, content in shuffled(seed)}.items():
        analysis = send(desk, name, content, thread="1").analysis
    assert priced(analysis) == priced(plain)
    assert analysis.estimate.base_cost == pytest.approx(plain.estimate.base_cost)


def test_an_instruction_that_cannot_be_applied_is_never_called_confirmed(desk, first):
    addendum(desk, "1. Delete clause 9.9.", "2. Delete the last word of clause 1.3.")
    for ref in ("A1", "A2"):
        made = corrections.confirm(desk, "", ref)
        assert "cannot be applied" in made.revision.summary
    assert "onfirmed" not in " ".join(map(str, made.analysis.amendments))


def test_a_withdrawn_item_is_undone_and_the_others_stand(desk, first):
    addendum(desk, "Item 1. Delete clause 1.4.", "Item 2. Delete clause 1.3.")
    made = addendum(desk, "1. Item 2 of Addendum 1 is withdrawn.", number=2)
    assert (len(rows(made.analysis, "safety")), rows(made.analysis, "waste")) == (1, [])
    assert rows(corrections.reject(desk, "", "A3").analysis, "safety") == []


@pytest.mark.parametrize("together", [True, False])
def test_a_reissued_section_replaces_the_old_one(desk, together):
    summary = SECTION.format("01 10 00", "SUMMARY", "The Contract Time is {} calendar days.")
    other = SECTION.format("01 32 00", "PROGRESS", "Submit a monthly progress report.")
    sent = [
        file(desk, "manual.txt", summary.format(365) + other),
        file(desk, "01 10 00 Summary.txt", summary.format(730)),
    ]
    for files in [sent] if together else [sent[:1], sent[1:]]:
        analysis = uploads.receive(desk, files, thread="1").analysis
    assert (analysis.months.value, analysis.rival_months) == (24, None)
    assert [(it.clause, it.applied) for it in analysis.amendments] == [("Section 01 10 00", True)]


@pytest.mark.parametrize("one_file", [True, False])
def test_supplementary_conditions_amend_the_general_ones(desk, one_file):
    amending = (
        "SUPPLEMENTARY CONDITIONS\n\n1.3 Delete paragraph 1.3 in its entirety."
        "\n\n1.4 Add to paragraph 1.4:\n\nWeigh each load."
    )
    texts = [f"{CONTRACT}\n{amending}"] if one_file else [amending, CONTRACT]
    sent = [file(desk, f"{at}.txt", text) for at, text in enumerate(texts)]
    analysis = uploads.receive(desk, sent).analysis
    assert [(it.clause, it.applied) for it in analysis.amendments] == [
        ("clause 1.3", True),
        ("clause 1.4", False),
    ]
    assert rows(analysis, "safety") == []


def test_a_persons_duration_stays_and_the_contracts_new_one_is_told(desk):
    send(desk, text=TIMED, settings_text="months 19")
    made = addendum(desk, "1. The Contract Time is changed to 24 months.")
    assert made.analysis.estimate.duration.months.likely == 19
    assert any('"24 months"' in it and "own figure" in it for it in made.revision.notes)


def test_a_second_duration_is_shown(desk):
    analysis = send(desk, text=TIMED + "\n2.4 The construction period is 30 months.").analysis
    assert analysis.rival_months.words in doubts(analysis)[0].text


@pytest.mark.parametrize(
    "instruction",
    [
        'In clause 2.3, replace "weekly" with "fortnightly".',
        "Progress meetings are changed from weekly to fortnightly.",
    ],
)
def test_minutes_follow_their_meeting(desk, instruction):
    meetings = (
        "\n2.3 Progress meetings shall be held weekly.\n\n3 RECORDS\n\n3.1 The Contractor shall"
        " prepare and distribute minutes of each progress meeting.\n"
    )
    send(desk, text=CONTRACT + meetings)
    assert row(desk, "minutes").frequency.value.label == "weekly"
    addendum(desk, f"1. {instruction}")
    assert row(desk, "minutes").frequency.value.label == "biweekly"
    assert row(desk, "safety").frequency.value.label == "weekly"


def test_what_is_no_contract_is_named_and_left_out_until_someone_counts_it(desk, first):
    made = send(desk, "about.txt", "\n\n".join(BROCHURE), thread="1")
    assert priced(made.analysis) == priced(first)
    assert ["about.txt was left out" in it for it in made.revision.notes] == [True]
    assert all(it.counts for it in documents.count(desk, "", "about").analysis.documents)
    assert [it.counts for it in undo(desk, "").analysis.documents] == [True, False]


def test_a_quotation_starts_no_bid_unless_someone_insists(desk):
    with pytest.raises(NoTenderError, match=r"scaffold\.txt .* a quotation"):
        send(desk, "scaffold.txt", "\n\n".join(QUOTATION))
    assert bids.listing(desk) == []
    assert (
        send(desk, "scaffold.txt", "\n\n".join(QUOTATION), insist=True).analysis.documents[0].counts
    )


def test_a_second_phase_counts_beside_the_first_until_someone_says_that_it_replaces_it(desk):
    send(desk, "Phase 1.txt")
    corrections.edit(desk, "", "daily", {"name": "Site diary"})
    made = send(desk, "Phase 2.txt", CONTRACT.replace("safety", "noise monitoring"), bid="")
    assert [it.counts for it in made.analysis.documents] == [True, True]
    assert "does it replace it?" in made.revision.notes[0]
    analysis = documents.omit(desk, "", "phase 1").analysis
    assert (rows(analysis, "safety"), len(rows(analysis, "site diary"))) == ([], 1)
    assert rows(documents.count(desk, "", "phase 1").analysis, "safety")


def test_another_lots_file_does_not_stand_for_one_that_failed(desk):
    uploads.receive(desk, [file(desk, "a.txt", CONTRACT), file(desk, "Lot 1/spec.pdf", BROKEN)])
    assert send(desk, "Lot 2/spec.pdf", VOLUME, bid="").analysis.failures
    assert not send(desk, "spec.pdf", VOLUME + "\nLot one.", bid="").analysis.failures


def test_a_program_is_warned_of_a_file_that_its_price_leaves_out(tmp_path):
    with pytest.warns(UserWarning, match=r"b\.pdf"):
        analyzed(tmp_path, [("a.txt", CONTRACT.encode()), ("b.pdf", BROKEN)])


def test_an_addendum_in_a_new_thread_joins_the_bid_that_it_names_or_else_asks(desk):
    quay = send(desk, "a.txt", f"Contract No. Q-17\n\n{CONTRACT}", thread="1").analysis.bid
    other = send(desk, "conditions.txt", VOLUME, thread="2").analysis.bid
    for at, cover in enumerate(("Contract No. Q-17", "Quay Wall")):
        made = send(
            desk, "c.txt", f"ADDENDUM {at + 1}\n\n{cover}\n\nMind the tide.", thread=f"3{at}"
        )
        assert made.analysis.bid.id == quay.id
    with pytest.raises(uploads.WhichBidError) as asked:
        send(desk, "d.txt", "ADDENDUM 3\n\nThe conditions stand.", thread="4")
    assert {it.id for it in asked.value.choices} == {quay.id, other.id}


def test_absent_conditions_and_listed_sections_are_reported_until_they_come(desk):
    listed = ("01 10 00 Summary", "01 32 00 Progress", "01 74 19 Waste ........ 12")
    text = "\n\n".join(("TABLE OF CONTENTS", *listed, ""))
    text += SECTION.format("01 10 00", "SUMMARY", "Obey the General Conditions.")
    text += SECTION.format("01 32 00", "PROGRESS", "Submit a monthly progress report.")
    assert absent(send(desk, text=text).analysis) == [
        "General conditions of contract",
        "Section 01 74 19",
    ]
    cover = "Volume 1\n\nIssued in May.\n\nKeep it dry.\n\nGENERAL CONDITIONS"
    conditions = CONTRACT.replace("QUAY WALL CONTRACT", cover)
    assert absent(send(desk, "b.txt", conditions, bid="").analysis) == ["Section 01 74 19"]


@pytest.mark.parametrize("title", ["ANNEXURE-3", "Annex 3: Form of Report", "ANNEXURE NO. 3"])
def test_an_exhibit_that_is_in_the_file_is_not_absent(desk, title):
    text = CONTRACT.replace("safety report", "safety report in the form of Annexure 3")
    exhibit = f"\n{title}\n\nThe form has three columns.\n\nEach is ruled in black."
    assert absent(send(desk, text=text + exhibit).analysis) == []


@pytest.mark.parametrize("order", ["Amend Subparagraph 3.06B as follows", "Add to paragraph 3.06B"])
def test_a_lettered_paragraph_is_found_by_its_number_and_letter_run_together(desk, order):
    general = (
        "GENERAL CONDITIONS\n\n3.06 Reports"
        "\n\nA. The Contractor shall submit a monthly progress report to the Owner."
        "\n\nB. The Contractor shall submit certified payrolls weekly."
    )
    amending = f"SUPPLEMENTARY CONDITIONS\n\nSC-3.06 {order}:\n\nUse the Owner's form."
    sent = [file(desk, f"{at}.txt", text) for at, text in enumerate([general, amending])]
    [amendment] = uploads.receive(desk, sent).analysis.amendments
    assert [it.citation.clause for it in amendment.duties] == ["3.06.B"]
