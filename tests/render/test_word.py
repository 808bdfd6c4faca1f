import re
from dataclasses import replace

import pypdfium2 as pdfium
import pytest

from reqcore.model.bids import (
    Anchor,
    Bid,
    Correction,
    Effect,
    InstructionState,
    Project,
    Purpose,
    Verb,
    Wording,
)
from reqcore.model.documents import FailedFile
from reqcore.model.duties import Cited, Finding, Kind, Terms
from reqcore.model.effort import Effort, Range
from reqcore.model.frequency import LABELS
from reqcore.model.pricing import Action, Assumptions, Change, Proposal
from reqcore.render.exports import export
from reqcore.render.letter import points
from reqcore.render.word.client import client_register
from tests.render.builders import CONFIRMED, ROWS, all_text, analysis, citation, parts, row, word

INTERNAL, CLIENT = "register.docx", "register-client.docx"
both = pytest.mark.parametrize("name", [INTERNAL, CLIENT])
DOUBTFUL = Finding(citation(33, "Keep a diary."), Kind.REPORT, "Diary", Cited(LABELS["daily"]), 0.4)
LOST = Correction(Verb.REJECT, "Rejected R8 Tide log", (Anchor("c0", 2, "Log the tides."),))


def table_rows(data):
    return [[cell.text for cell in row.cells] for table in word(data).tables for row in table.rows]


@both
def test_every_finding_is_quoted_with_its_place(name):
    rows = table_rows(export(analysis(), name))
    places = {cells[1]: cells[0].splitlines()[0] for cells in rows if len(cells) == 2}
    for cited in (finding.citation for each in ROWS for finding in each.findings):
        assert places[cited.quote] == f"p. {cited.page}, cl. {cited.clause}"


@both
def test_it_uses_real_styles_repeating_headers_and_page_numbers(name):
    data = export(analysis(), name)
    document = word(data)
    headings = [p.text for p in document.paragraphs if p.style.name == "Heading 1"]
    listed = [p.text for p in document.paragraphs if p.style.name == "Contents"]
    assert headings[-len(listed) - 1 :] == ["Appendices", *listed]
    assert any(it.endswith("Register") for it in headings)
    assert {table.style.name for table in document.tables} == {"Register Table"}
    assert document.tables[-1].rows[0]._tr.xpath("w:trPr/w:tblHeader")
    for section in document.sections:
        assert section.footer._element.xpath(".//w:fldSimple/@w:instr") == ["PAGE", "NUMPAGES"]
    used = set(document.element.xpath("//w:pStyle/@w:val"))
    assert used <= {style.style_id for style in document.styles}
    assert "python-docx" not in all_text(data)


@both
def test_it_says_which_pages_were_read(name):
    assert "unread: p. 12 (too faint); by OCR: p. 7-9" in all_text(export(analysis(), name))


def test_a_conflict_of_frequencies_goes_to_the_client_only_when_it_is_chosen():
    conflict = "“weekly” (p. 15, cl. 3.14) and “each month” (p. 36, cl. 3.35)"
    assert conflict in all_text(export(analysis(), INTERNAL))
    assert conflict not in all_text(export(analysis(), CLIENT))
    chosen = Wording(Purpose.REQUEST, points(analysis(), Purpose.REQUEST)[0].key, True)
    assert conflict in all_text(export(analysis(wordings=(chosen,)), CLIENT))


@both
def test_contract_text_stays_text_however_odd_or_long(name):
    odd = '=1+1 <w:p/> &amp; {PAGE} "x"'
    quote = f"{odd}\x00\x0b\ufffe " + "word " * 20_000 + "end."
    finding = replace(DOUBTFUL, citation=citation(1, quote))
    bid = analysis([replace(row("R1", odd), findings=(finding,))], bid=Bid(f"{odd}\x07" * 20))
    data = export(bid, name)
    assert f"{odd} {'word ' * 20_000}end." in all_text(data)
    assert not word(data).element.xpath("//w:tr[w:trPr/w:cantSplit][contains(., 'word word')]")


@both
def test_an_empty_or_a_typed_register_is_written(name):
    assert "no duty" in all_text(export(analysis(()), name)).replace("no duties", "no duty")
    typed = analysis([row("R1", "Equipment log", at=())], documents=(), gaps=())
    assert "Equipment log" in all_text(export(typed, name))


def test_the_summary_is_one_page_even_when_everything_is_long(libreoffice):
    long = "Consolidated report on progress, manpower, machinery and materials at each front"
    rows = [replace(each, name=long) for each in ROWS] + [row("R9", long, applies=False)]
    assumptions = Assumptions(overhead=("superintendent",), contract_value=2e7)
    files = [replace(analysis().documents[0], name=f"{long} {n}.pdf") for n in range(5)]
    bid = analysis(rows, assumptions, bid=Bid(long, "B7K3FQ", 4), documents=tuple(files))
    pdf = pdfium.PdfDocument(libreoffice(export(bid, INTERNAL), "docx", "pdf"))
    first, second = (pdf[page].get_textpage().get_text_range() for page in (0, 1))
    assert "Indicative" in first
    assert f"Page 1 of {len(pdf)}" in first
    assert re.search(r"^Assumptions", second, re.MULTILINE)
    assert "Priced elsewhere" in second


def test_the_register_prices_each_row_with_its_source_and_adds_up():
    bid = analysis()
    rows = [cells for cells in table_rows(export(bid, INTERNAL)) if len(cells) == 9]
    by_id = {cells[0]: cells for cells in rows}
    assert by_id["R4"][6] == "5.2 / 7 / 9.6 h\nyour figure"
    assert "daywork" in by_id["R5"][1]
    end = next(at for at, cells in enumerate(rows) if cells[1] == "Total")
    *costs, total = (int(cells[-1].replace(",", "")) for cells in rows[1 : end + 1])
    assert costs == sorted(costs, reverse=True)
    assert total == round(bid.estimate.cost.mean) == pytest.approx(sum(costs), abs=len(costs) / 2)


@both
def test_many_submittals_are_grouped_by_section(name):
    sections = ["03 30 00 Concrete", "05 12 00 Steel"]
    rows = [row(f"S{n}", "Product data", "once", (n,), group=sections[n % 2]) for n in range(12)]
    firsts = [cells[0] for cells in table_rows(export(analysis(rows), name))]
    start = firsts.index(sections[0])
    assert firsts[start + 1 : start + 8] == ["S0", "S2", "S4", "S6", "S8", "S10", sections[1]]


def test_an_appendix_that_names_rows_again_does_not_head_them():
    rows = [row(f"S{n}", "Bond", "once", (n,), group="APPENDIX A PRICES") for n in range(12)]
    assert ["APPENDIX A PRICES"] not in [
        it[:1] for it in table_rows(client_register(analysis(rows)))
    ]


def test_nothing_doubtful_or_missing_goes_unmentioned():
    bid = analysis(
        failures=(FailedFile("annex.pdf", "it has a password"),),
        possible=(DOUBTFUL,),
        unmatched=(LOST,),
        amendments=(
            InstructionState("A1", citation(2, "Delete clause 4.3."), "4.3", Effect.DELETES),
        ),
    )
    data = export(bid, INTERNAL)
    for expected in ("Keep a diary.", "Rejected R8 Tide log", "Delete clause 4.3."):
        assert expected in all_text(data)
    qualifications = [p.text for p in word(data).paragraphs if p.style.name == "List Number"]
    subjects = ["annex.pdf; p. 12 of contract.pdf", "Exhibit C (p. 6, cl. 3.5)", "Injury log"]
    assert all(subject in text for subject, text in zip(subjects, qualifications, strict=True))


def test_the_client_gets_the_chosen_proposals_and_no_suggestion():
    chosen = Proposal("P1", (Change(Action.DROP, "R6"),), "Use the site camera.", "It is there.")
    bid = analysis(proposals=(chosen,))
    internal, client = (all_text(export(bid, name)) for name in (INTERNAL, CLIENT))
    others = [it.proposal for it in bid.estimate.concessions if it.change.row != "R6"]
    assert others
    assert all(words in internal and words not in client for words in others)
    assert all("Use the site camera.\nIt is there." in text for text in (internal, client))


@both
def test_it_is_headed_by_the_project_on_the_contracts_cover(name):
    named = replace(analysis().documents[0], project=Project("Alder Creek Outfall", "C-2207"))
    title, project, *_ = word(export(analysis(documents=(named,)), name)).paragraphs
    assert (title.style.name, project.text) == ("Title", "Alder Creek Outfall · C-2207")


def test_the_client_sees_a_doubtful_row_only_once_it_is_confirmed():
    doubtful = row("R9", "Tide log", confidence=0.6, note="Ask the harbour master")
    assert "Tide log" not in all_text(export(analysis([*ROWS, doubtful]), CLIENT))
    assert "until confirmed: R9." in all_text(export(analysis([*ROWS, doubtful]), INTERNAL))
    confirmed = analysis([*ROWS, replace(doubtful, confirmed=True)])
    assert "Tide log" in all_text(export(confirmed, CLIENT))
    assert "Note: Ask the harbour master." in all_text(export(confirmed, INTERNAL))


def test_the_client_file_is_the_same_whatever_the_price_and_the_teams_notes():
    dear = [
        replace(each, effort=Effort(Range(500, 600 + at, 900)), confidence=0.9, confirmed=True)
        if each.id in ("R1", "R6", "S1")
        else each
        for at, each in enumerate(ROWS)
    ]
    dear[1] = replace(dear[1], terms=Terms(recipient=Cited("their fussy engineer")))
    dear[2] = replace(dear[2], note="They never read it", effort=Effort(direct_cost=450))
    dear[-1] = replace(dear[-1], terms=Terms(condition=Cited("we fall out", "set by a person")))
    other = analysis(
        [*dear, row("R9", "Allowance for a difficult client", "once", at=())],
        replace(CONFIRMED, rate=140, contract_value=9e6, overhead=("quality manager",)),
        bid=Bid("Go in low", "B7K3FQ", 4, locked=True),
        possible=(DOUBTFUL,),
        unmatched=(LOST,),
    )
    ours, theirs = (parts(client_register(it)) for it in (analysis(), other))
    assert {name for name in ours if ours[name] != theirs[name]} <= {"docProps/core.xml"}
    assert b"Go in low" not in theirs["docProps/core.xml"]


def test_the_client_file_has_no_word_of_money_or_effort():
    data = export(analysis(), CLIENT)
    forbidden = r"\b(hours?|rates?|costs?|price\w*|contingency|saving|EUR|P\d0|placeholder)\b"
    assert not re.search(forbidden, all_text(data), re.IGNORECASE)
    assert "Injury log" not in all_text(data)
    assert not [name for name in parts(data) if re.search("media|comments|thumbnail", name)]
