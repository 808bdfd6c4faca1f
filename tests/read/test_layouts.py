"""PDF pages as other programs and other offices lay them out."""

import pytest
from reportlab.lib.utils import simpleSplit

from tests.read.builders import (
    CLAUSES,
    DUTY,
    FONT,
    LEADING,
    SIZE,
    document,
    find,
    pdf,
    statements_of,
    texts,
    write,
)

CLEAN = [(it.clause, it.text) for it in statements_of("\n".join(CLAUSES))]


def clauses_in(tmp_path, *pages):
    return [(it.clause, it.text) for it in document(tmp_path, pdf(*pages)).statements]


@pytest.mark.parametrize(("step", "gap"), [(1, 7), (5, 20)])
def test_line_numbers_may_be_close_to_the_text_or_on_every_fifth_line(tmp_path, step, gap):
    def page(canvas):
        canvas.setFont(FONT, SIZE)
        lines = [line for clause in CLAUSES for line in simpleSplit(clause, FONT, SIZE, 230)]
        for number, line in enumerate(lines, 1):
            if number % step == 0:
                canvas.drawRightString(72 - gap, 700 - LEADING * number, str(number))
            canvas.drawString(72, 700 - LEADING * number, line)

    assert clauses_in(tmp_path, page) == CLEAN


@pytest.mark.parametrize("degrees", [0, 15])
def test_a_small_watermark_that_is_nearly_level_is_left_out(tmp_path, degrees):
    def page(canvas):
        write(canvas, CLAUSES)
        canvas.translate(120, 662)
        canvas.rotate(degrees)
        canvas.setFont(FONT, 22)
        canvas.drawString(0, 0, "DRAFT")

    assert clauses_in(tmp_path, page) == CLEAN


def test_the_second_column_may_end_after_a_few_lines(tmp_path):
    def page(canvas):
        write(canvas, CLAUSES[:4], x=50, width=240)
        write(canvas, CLAUSES[4:], x=320, width=240)

    assert clauses_in(tmp_path, page) == CLEAN


def test_a_header_that_starts_on_the_last_page_stays_out_of_a_sentence(tmp_path):
    first, second = DUTY.split(" report ")

    def last_page(canvas):
        write(canvas, ["Port of Elsham - Tender 44"], y=760)
        write(canvas, [f"report {second}"])

    pages = (lambda canvas: write(canvas, [f"4.2 {first}"], y=200)), last_page
    assert clauses_in(tmp_path, *pages) == [("4.2", DUTY)]


def test_a_very_narrow_space_still_parts_two_words(tmp_path):
    def page(canvas):
        canvas.setFont(FONT, SIZE)
        words = " -160 ".join(f"({word})" for word in DUTY.split())
        canvas.addLiteral(f"BT 72 650 Td [{words}] TJ ET")

    assert texts(document(tmp_path, pdf(page))) == [DUTY]


def test_a_struck_line_goes_whole_though_one_word_is_in_another_font(tmp_path):
    def page(canvas):
        write(canvas, [DUTY])
        line = canvas.beginText(72, 650)
        for font, words in [
            (FONT, "Submit also a "),
            ("Courier", "dust"),
            (FONT, " log each day."),
        ]:
            line.setFont(font, SIZE)
            line.textOut(words)
        canvas.drawText(line)
        canvas.line(72, 653, line.getX(), 653)

    assert texts(document(tmp_path, pdf(page))) == [DUTY]


@pytest.mark.parametrize("lines", [["and its tug"], ["that leaves the site", "and its tug"]])
def test_an_unruled_table_may_centre_its_headings_and_cells(tmp_path, lines):
    lines = ["Turbidity report for each barge", *lines]

    def page(canvas):
        canvas.setFont(FONT, SIZE)
        y = 600
        for number, cell, period in [
            ("No.", ["Deliverable"], "Frequency"),
            ("1", lines, "Daily"),
            ("2", ["Fuel return"], "Monthly"),
        ]:
            middle = y - LEADING * (len(cell) - 1) / 2
            canvas.drawString(72, middle, number)
            for line in cell:
                canvas.drawString(260 if number == "No." else 105, y, line)
                y -= LEADING
            canvas.drawString(470, middle, period)
            y -= 3

    found = document(tmp_path, pdf(page))
    assert [dict(find(found, words).cells) for words in ("Turbidity", "Fuel")] == [
        {"No.": "1", "Deliverable": " ".join(lines), "Frequency": "Daily"},
        {"No.": "2", "Deliverable": "Fuel return", "Frequency": "Monthly"},
    ]
