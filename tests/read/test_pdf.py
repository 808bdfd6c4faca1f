import io

import pytest
from pypdfium2 import PdfDocument
from reportlab.lib.pdfencrypt import StandardEncryption
from reportlab.pdfbase.pdfmetrics import stringWidth

from reqcore.model.documents import Form, UnreadPage
from reqcore.read.pages.pdf import Lack, TypedPage
from tests.read.builders import (
    CLAUSES,
    DUTY,
    FONT,
    SIZE,
    document,
    find,
    pdf,
    read,
    refusal,
    statements_of,
    table,
    texts,
    write,
)

CLEAN = [(it.clause, it.text) for it in statements_of("\n".join(CLAUSES))]
ROWS = [
    ["No.", "Deliverable", "Frequency"],
    ["1", "Turbidity report for each barge that leaves the site", "Daily"],
    ["2", "Survey report", "Monthly"],
    ["3", "Fuel return", "Quarterly"],
]
FRENCH = [
    "L'entrepreneur doit remettre au maître de l'ouvrage un rapport sur les travaux de la semaine.",
    "Le rapport est signé par le chef de chantier et il est transmis dans les deux jours.",
]


def watermarked(canvas):
    write(canvas, CLAUSES)
    canvas.setFont(FONT, 70)
    canvas.drawString(180, 640, "COPY")
    canvas.rotate(40)
    canvas.drawString(400, 250, "FOR TENDER ONLY")


def printed_twice(canvas):
    write(canvas, CLAUSES)
    write(canvas, CLAUSES, x=72.4)


def line_numbered(canvas):
    for number, y in enumerate(write(canvas, CLAUSES), 1):
        canvas.drawRightString(50, y, str(number))


def turned(degrees):
    def draw(canvas):
        canvas.setPageSize((800, 800))
        canvas.translate(400, 400)
        canvas.rotate(degrees)
        canvas.translate(-400, -400)
        write(canvas, CLAUSES)

    return draw


def underlined_and_framed(canvas):
    for y in write(canvas, CLAUSES):
        canvas.line(72, y - 1.5, 200, y - 1.5)
    canvas.rect(40, 40, 530, 700)


def two_columns(canvas):
    write(canvas, CLAUSES[3:], x=320, width=170)
    write(canvas, CLAUSES[:3], x=110, width=170)


def stamped_in_the_margin(canvas):
    write(canvas, CLAUSES)
    canvas.rotate(90)
    canvas.drawString(560, -30, "Downloaded from the plan room")


LAYOUTS = [CLAUSES, watermarked, printed_twice, line_numbered, underlined_and_framed, two_columns]


@pytest.mark.parametrize("page", [*LAYOUTS, stamped_in_the_margin, *map(turned, (90, 180, 270))])
def test_layout_does_not_change_the_statements(tmp_path, page):
    found = document(tmp_path, pdf(page))
    assert [(it.clause, it.text) for it in found.statements] == CLEAN
    assert (found.pages, found.ocr_pages, found.unread_pages) == (1, (), ())


def test_a_sentence_crosses_a_page_between_its_footer_and_header(tmp_path):
    def page(number, paragraphs, y):
        def draw(canvas):
            write(canvas, ["Quay Wall Renewal, Contract 88"], y=755)
            write(canvas, paragraphs, y=y)
            write(canvas, [f"Issued for tender - sheet {number}"], y=35)

        return draw

    start = "7.1 Before any pile is driven in the berth, "
    start += "the Contractor shall send its driving plan to the"
    first, second = page(1, [start], 110), page(2, ["Engineer. Piles are then marked."], 700)
    found = document(tmp_path, pdf(first, second)).statements
    assert [(it.text, it.page) for it in found] == [
        (start[4:] + " Engineer.", 1),
        ("Piles are then marked.", 2),
    ]


def test_a_broken_word_is_mended_and_a_compound_keeps_its_hyphen(tmp_path):
    def draw(canvas):
        canvas.setFont(FONT, SIZE)
        for n, line in enumerate(["Submit the com-", "paction record and the as-", "built plans."]):
            canvas.drawString(72, 600 - 14 * n, line)

    assert texts(document(tmp_path, pdf(draw))) == [
        "Submit the compaction record and the as-built plans."
    ]


@pytest.mark.parametrize("gap", ["", " "])
def test_struck_out_words_are_dropped(tmp_path, gap):
    before, old = "The Contractor shall submit a ", "monthly"

    def draw(canvas):
        write(canvas, [DUTY.replace("weekly", f"{old}{gap}weekly"), "Send a tide log."], width=520)
        left = 72 + stringWidth(before, FONT, SIZE)
        canvas.line(left, 703, left + stringWidth(old, FONT, SIZE), 703)
        canvas.rect(72, 681, stringWidth("Send a tide log.", FONT, SIZE), 0.6, stroke=0, fill=1)

    assert texts(document(tmp_path, pdf(draw))) == [DUTY]


@pytest.mark.parametrize("ruled", [True, False])
@pytest.mark.parametrize("repeated", [ROWS[:1], []])
def test_a_table_keeps_its_header_over_a_page_break(tmp_path, ruled, repeated):
    more = [*ROWS[3:], ["4", "Noise return", "Weekly"], ["5", "Waste return", "Annually"]]

    def first(canvas):
        write(canvas, ["Submit these reports:"], y=220)
        table(canvas, ROWS[:3], [40, 170, 100], y=200, ruled=ruled)

    def second(canvas):
        table(canvas, [*repeated, *more], [40, 170, 100], y=700, ruled=ruled)

    found = document(tmp_path, pdf(first, second))
    assert find(found, "Turbidity").text == " | ".join(ROWS[1])
    row = find(found, "Fuel")
    assert (row.form, row.page, row.stems) == (Form.ROW, 2, ("Submit these reports:",))
    assert row.cells == tuple(zip(ROWS[0], ROWS[3], strict=True))


def test_a_tall_cell_serves_each_row_beside_it(tmp_path):
    def draw(canvas):
        rows = [["Report", "Frequency"], ["Tide log", "Daily"], ["Wind log", ""]]
        table(canvas, rows, [150, 100], ruled=False)
        canvas.grid([72, 222, 322], [600, 576, 528])
        canvas.line(72, 552, 222, 552)

    assert ("Frequency", "Daily") in find(document(tmp_path, pdf(draw)), "Wind").cells


def test_a_table_that_only_lays_out_clauses_is_read_as_prose(tmp_path):
    rows = [clause.split(" ", 1) for clause in CLAUSES]
    found = document(tmp_path, pdf(lambda canvas: table(canvas, rows, [40, 400])))
    assert [(it.clause, it.text) for it in found.statements] == CLEAN


def test_a_title_in_the_margin_becomes_the_heading(tmp_path):
    def draw(canvas):
        for n, title in enumerate(["Depths in the Berth", "Reports", "Disposal of Dredged Spoil"]):
            write(canvas, [title], x=40, y=700 - 90 * n, width=75)
            write(canvas, [CLAUSES[n + 1]], x=170, y=700 - 90 * n, width=330)

    spoil = find(document(tmp_path, pdf(draw)), "closed barges")
    assert (spoil.clause, spoil.text) == CLEAN[3]
    assert "Disposal of Dredged Spoil" in spoil.headings


def test_lines_in_a_font_of_glyph_numbers_are_recovered(tmp_path):
    garbled = "".join(f"\\{ord(letter) - 29:03o}" for letter in f"4.2 {DUTY}")

    def draw(canvas):
        write(canvas, CLAUSES[:2])
        canvas.setFont("Times-Roman", 7)
        canvas.addLiteral(f"BT 72 630 Td ({garbled}) Tj ET")

    found = document(tmp_path, pdf(draw))
    assert [(it.clause, it.text) for it in found.statements] == CLEAN[:3]
    assert found.ocr_pages == ()


def test_pages_in_another_language_are_unread_and_the_english_is_whole(tmp_path):
    found = document(tmp_path, pdf(CLAUSES, FRENCH, []))
    assert [(it.clause, it.text) for it in found.statements] == CLEAN
    assert (found.pages, found.unread_pages) == (3, (UnreadPage(2, "not in English"),))
    assert "not in English" in refusal(tmp_path, pdf(FRENCH))


def test_only_a_password_to_open_stops_reading(tmp_path):
    no_copying = StandardEncryption("", ownerPassword="owner", canCopy=0)
    assert DUTY in texts(document(tmp_path, pdf(CLAUSES, encrypt=no_copying)))
    assert "password" in refusal(tmp_path, pdf(CLAUSES, encrypt="secret"))


@pytest.mark.parametrize("share", [0.05, 0.5, 0.9])
def test_a_truncated_file_is_refused(tmp_path, share):
    data = pdf(CLAUSES, CLAUSES)
    assert "truncated" in refusal(tmp_path, data[: int(share * len(data))])


def test_a_portfolio_gives_a_document_for_each_file(tmp_path):
    portfolio, data = PdfDocument(pdf(["Open this portfolio in a viewer."])), io.BytesIO()
    portfolio.new_attachment("conditions.pdf").set_data(pdf(CLAUSES))
    portfolio.save(data)
    found = read(tmp_path, data.getvalue(), "set.pdf").documents
    assert [it.name for it in found] == ["set.pdf", "set.pdf/conditions.pdf"]
    assert DUTY in texts(found[1])


def test_a_duty_that_tops_every_page_is_no_running_header(tmp_path):
    assert texts(document(tmp_path, pdf([DUTY], [DUTY], [DUTY]))) == [DUTY] * 3


@pytest.mark.parametrize("ruled", [True, False])
@pytest.mark.parametrize("columns", [2, 3])
@pytest.mark.parametrize("split", [3, 5])
def test_wrapped_cells_keep_their_columns_on_a_page_with_no_header(tmp_path, ruled, columns, split):
    names = ["Turbidity", "Survey", "Fuel", "Noise", "Waste"]
    rows = [
        [
            str(n),
            f"{name} report for each barge that leaves the site",
            "Weekly, by noon of the next working day",
        ]
        for n, name in enumerate(names, 1)
    ]
    rows = [row[-columns:] for row in (ROWS[0], *rows)]

    def page(number, rows, y):
        def draw(canvas):
            table(canvas, rows, [40, 170, 150][-columns:], y=y, ruled=ruled)
            write(canvas, ["Keep a copy of each."] * (number - 1), y=500)
            write(canvas, [f"Submit all reports through the portal. Page {number}"], y=66)

        return draw

    found = document(tmp_path, pdf(page(1, rows[:split], 330), page(2, rows[split:], 720)))
    assert texts(found) == [*map(" | ".join, rows), "Keep a copy of each."]
    assert find(found, "Waste").cells == tuple(zip(rows[0], rows[-1], strict=True))


def test_a_body_that_comes_out_as_punctuation_is_given_to_ocr():
    """The font numbers its letters from "!" in the order of their first use, and has no map."""
    letters = list(dict.fromkeys("".join(CLAUSES)))
    signs = [
        clause.translate({ord(it): 33 + n for n, it in enumerate(letters)}) for clause in CLAUSES
    ]

    def draw(canvas):
        write(canvas, ["Conditions of the Contract for the Works"], y=750)
        canvas.setFont("Times-Roman", 7)
        for n, line in enumerate(signs):
            canvas.drawString(40, 700 - 12 * n, line)

    assert TypedPage(PdfDocument(pdf(draw))[0], 1).lack is Lack.GARBLED
