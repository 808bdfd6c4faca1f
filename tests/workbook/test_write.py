import io
from dataclasses import replace

import openpyxl
import pytest

from reqcore.model.bids import Bid
from reqcore.model.pricing import Assumptions
from reqcore.price.estimate import price
from reqcore.render.exports import export
from reqcore.workbook.read import read_register
from tests.render.builders import CONFIRMED, ROWS, all_text, analysis, row

NAME = "register.xlsx"


def load(data, values=False):
    return openpyxl.load_workbook(io.BytesIO(data), data_only=values)


def saved(book):
    """openpyxl saves formulas without their values, so LibreOffice has to work them out."""
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def line(sheet, label):
    return next(cells for cells in sheet.iter_rows() if cells[0].value == label)


def cell(book, id, title):
    titles = [each.value for each in line(book["Register"], "ID")]
    return line(book["Register"], id)[titles.index(title)]


def base_estimate(book):
    return [each.value for each in line(book["Summary"], "Base estimate")[1:3]]


def test_every_formula_gives_the_value_stored_with_it(libreoffice):
    bid = analysis(assumptions=replace(CONFIRMED, overhead=("superintendent",)))
    data = export(bid, NAME)
    book, stored = load(data), load(data, values=True)
    computed = load(libreoffice(saved(book), "xlsx", "xlsx"), values=True)
    cells = (each for sheet in book for cells in sheet.iter_rows() for each in cells)
    formulas = [(each.parent.title, each.coordinate) for each in cells if each.data_type == "f"]
    assert len(formulas) > 3 * len(ROWS)
    for sheet, at in formulas:
        assert computed[sheet][at].value == pytest.approx(stored[sheet][at].value), (sheet, at)
    expected = [bid.estimate.base_hours, bid.estimate.base_cost]
    assert base_estimate(computed) == pytest.approx(expected)


def test_an_edit_moves_the_base_estimate_to_where_pricing_puts_it(libreoffice):
    bid = analysis(assumptions=Assumptions())
    book = load(export(bid, NAME))
    cell(book, "R4", "Likely minutes").value = 500
    cell(book, "R2", "Count").value = 7
    cell(book, "R2", "Chance").value = 0.9
    cell(book, "R2", "Direct cost").value = 120
    cell(book, "R5", "Applies").value = "yes"
    line(book["Assumptions"], "rate scheduler")[1].value = 150
    line(book["Assumptions"], "rate superintendent")[1].value = 95
    edited = libreoffice(saved(book), "xlsx", "xlsx")
    typed = read_register(edited, NAME)
    repriced = price(typed.deliverables, typed.assumptions, runs=1000)
    assert repriced.base_cost > bid.estimate.base_cost
    expected = [repriced.base_hours, repriced.base_cost]
    assert base_estimate(load(edited, values=True)) == pytest.approx(expected)


def test_unedited_it_comes_back_unchanged_with_its_bid_and_revision():
    typed = read_register(export(analysis(), NAME), NAME)
    assert (typed.bid, typed.revision, typed.settings) == ("B7K3FQ", 4, ())
    assert typed.deliverables == typed.exported
    assert [each.id for each in typed.deliverables] == [each.id for each in ROWS]


@pytest.mark.parametrize("text", ["=1+1", "+A1", "@SUM(A1)", "{=A1}", "<r>R & D</r>", "mailto:x"])
def test_contract_text_stays_text(text):
    book = load(export(analysis([row("R1", text)], bid=Bid(text)), NAME))
    for each in (cell(book, "R1", "Name"), line(book["Citations"], "R1")[1]):
        assert (each.data_type, each.value.strip(), each.hyperlink) == ("s", text, None)
        assert each.quotePrefix == (text[0] in "=+@")
    assert book["Summary"]["A1"].data_type == "s"


def test_a_quotation_too_long_for_a_cell_is_cut_with_a_mark():
    first = ROWS[0].findings[0]
    long = replace(first, citation=replace(first.citation, quote="word\x00 " * 10_000))
    book = load(export(analysis([replace(ROWS[0], findings=(long,))]), NAME))
    assert line(book["Citations"], "R1")[-1].value.endswith("word word…")


def test_it_says_what_the_price_rests_on():
    data = export(analysis(assumptions=Assumptions()), NAME)
    for part in ("Indicative", "rests on placeholder", "unread: p. 12", "by OCR: p. 7-9"):
        assert part in all_text(data)
    assert cell(load(data), "R4", "Effort source").value == "your figure"


def test_an_empty_register_has_a_workbook():
    assert base_estimate(load(export(analysis(()), NAME), values=True)) == [0, 0]
