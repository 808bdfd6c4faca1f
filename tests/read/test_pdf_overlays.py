"""What lies over a PDF's text, or hides it."""

import io

import pytest
from pypdfium2 import PdfDocument
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase.pdfdoc import PDFArray, PDFDictionary, PDFName, PDFStream, PDFString
from reportlab.pdfbase.pdfmetrics import stringWidth

from tests.read.builders import (
    CLAUSES,
    DUTY,
    FONT,
    SIZE,
    blank,
    document,
    find,
    pdf,
    read,
    table,
    texts,
    write,
)

OLD = "The Contractor shall submit a daily turbidity return to the Pilot before dusk."
START, END = DUTY.split("weekly")
GAP = 72 + stringWidth(START, FONT, SIZE)


def annotate(canvas, kind, box, **entries):
    note = {"Type": PDFName("Annot"), "Subtype": PDFName(kind), "Rect": PDFArray(box), **entries}
    canvas._addAnnotation(PDFDictionary(note))


def text_field(canvas, **place):
    canvas.acroForm.textfield(name="a", value="weekly", **place)


def drop_down(canvas, **place):
    canvas.acroForm.choice(name="a", value="w", options=[("daily", "d"), ("weekly", "w")], **place)


def typed_box(canvas, x, y, width, height):
    annotate(canvas, "FreeText", [x, y, x + width, y + height], Contents=PDFString("weekly"))


@pytest.mark.parametrize("field", [text_field, drop_down, typed_box])
@pytest.mark.parametrize("blank_line", ["", "__________"])
def test_what_is_filled_in_joins_its_sentence(tmp_path, field, blank_line):
    def draw(canvas):
        write(canvas, [START + blank_line], y=600)
        write(canvas, [END], x=GAP + 66, y=600)
        field(canvas, x=GAP, y=595, width=62, height=17)

    assert texts(document(tmp_path, pdf(draw))) == [DUTY]


def test_a_clause_whose_box_is_not_ticked_is_left_out(tmp_path):
    def draw(canvas):
        for y, text in ((600, DUTY), (570, OLD)):
            canvas.acroForm.checkbox(name=str(y), checked=text is DUTY, x=54, y=y - 2, size=12)
            write(canvas, [text], y=y)

    assert texts(document(tmp_path, pdf(draw))) == [DUTY]


def test_a_box_in_the_margin_stays_out_of_the_sentence_and_comments_are_counted(tmp_path):
    def draw(canvas):
        write(canvas, [CLAUSES[1]], width=300)
        annotate(canvas, "FreeText", [400, 660, 600, 712], Contents=PDFString(DUTY))
        annotate(canvas, "FreeText", [72, 400, 500, 420], Contents=PDFString(OLD), F=2)  # hidden
        annotate(canvas, "Text", [72, 300, 90, 320], Contents=PDFString("Is this right?"))

    found = document(tmp_path, pdf(draw))
    assert texts(found) == [CLAUSES[1][4:], DUTY]
    assert [(it.noun, it.count) for it in found.unread_parts] == [("comment", 1)]


def test_a_paperclips_file_is_a_document(tmp_path):
    def draw(canvas):
        write(canvas, ["The conditions are attached."])
        stream = PDFStream(PDFDictionary({"Type": PDFName("EmbeddedFile")}), DUTY.encode())
        file = {"F": PDFString("a.txt"), "EF": PDFDictionary({"F": stream})}
        annotate(canvas, "FileAttachment", [72, 600, 90, 620], FS=PDFDictionary(file))

    _, attached = read(tmp_path, pdf([], draw), "set.pdf").documents
    assert (attached.name, texts(attached)) == ("set.pdf/a.txt", [DUTY])


def under(paint):
    def hide(canvas):
        write(canvas, [OLD], y=600)
        canvas.saveState()
        canvas.setFillGray(1)
        paint(canvas)
        canvas.restoreState()

    return hide


def written_with(operators):
    def hide(canvas):
        canvas.addLiteral(f"q {operators}")
        write(canvas, [OLD], y=600)
        canvas.addLiteral("Q")

    return hide


def cropped(canvas):
    canvas.setCropBox((0, 300, 612, 792))
    write(canvas, [OLD], y=200)


HIDINGS = {
    "white box": under(lambda canvas: canvas.rect(70, 595, 450, 16, stroke=0, fill=1)),
    "round box": under(lambda canvas: canvas.roundRect(68, 594, 450, 18, 2, fill=1)),
    "picture": under(lambda canvas: canvas.drawImage(ImageReader(blank(9, 9)), 70, 595, 450, 16)),
    "white text": written_with("1 g"),
    "unpainted": written_with("3 Tr"),
    "cropped": cropped,
}


@pytest.mark.parametrize("hide", HIDINGS)
@pytest.mark.parametrize("rotation", [0, 90])
def test_text_that_nobody_sees_gives_way_to_what_is_written_over_it(tmp_path, hide, rotation):
    def draw(canvas):
        canvas.setPageSize((792, 792))
        canvas.setPageRotation(rotation)
        HIDINGS[hide](canvas)
        write(canvas, [DUTY], y=600)

    assert texts(document(tmp_path, pdf(draw))) == [DUTY]


def test_one_word_can_be_whited_out(tmp_path):
    def draw(canvas):
        write(canvas, [DUTY.replace("weekly", "monthly")], y=600)
        canvas.setFillGray(1)
        canvas.rect(GAP - 1, 596, 41, 14, stroke=0, fill=1)
        canvas.setFillGray(0)
        write(canvas, ["weekly"], x=GAP + 2, y=600)

    assert texts(document(tmp_path, pdf(draw))) == [DUTY]


def test_highlighted_text_and_white_on_black_are_seen(tmp_path):
    def draw(canvas):
        write(canvas, [DUTY], y=600)
        canvas.rect(70, 565, 450, 16, stroke=0, fill=1)
        canvas.setFillGray(1)
        write(canvas, [OLD], y=570)
        canvas.setFillColorRGB(1, 1, 0, alpha=0.4)
        canvas.rect(70, 595, 450, 16, stroke=0, fill=1)

    assert texts(document(tmp_path, pdf(draw))) == [DUTY, OLD]


def layered(in_forms):
    def line(text):
        return f"BT /F 11 Tf 72 600 Td ({text}) Tj ET"

    def stream(content, entries=""):
        return f"<<{entries}/Length {len(content)}>> stream\n{content}\nendstream"

    form = "/Subtype/Form/BBox[0 0 612 792]/OC {} 0 R"
    objects = [
        "<</Type/Catalog/Pages 2 0 R/OCProperties<</OCGs[5 0 R 6 0 R]/D<</OFF[5 0 R]>>>>>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        "<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 4 0 R/Resources<<"
        "/Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>"
        "/Properties<</A 5 0 R/B 6 0 R>>/XObject<</X 7 0 R/Y 8 0 R>>>>>>",
        stream(
            "/X Do /Y Do" if in_forms else f"/OC/A BDC {line(OLD)} EMC /OC/B BDC {line(DUTY)} EMC"
        ),
        "<</Type/OCG/Name(Draft)>>",
        "<</Type/OCG/Name(Issued)>>",
        stream(line(OLD), form.format(5)),
        stream(line(DUTY), form.format(6)),
    ]
    body = "".join(f"{n} 0 obj {it} endobj\n" for n, it in enumerate(objects, 1))
    data = io.BytesIO()
    PdfDocument(f"%PDF-1.5\n{body}trailer <</Root 1 0 R>>".encode()).save(data)
    return data.getvalue()


@pytest.mark.parametrize("in_forms", [False, True])
def test_a_layer_that_is_switched_off_is_not_read(tmp_path, in_forms):
    assert texts(document(tmp_path, layered(in_forms))) == [DUTY]


@pytest.mark.parametrize("degrees", [90, -90])
def test_words_that_run_up_or_down_a_cell_are_its_text(tmp_path, degrees):
    def draw(canvas):
        rows = [["Deliverable", "Frequency"], ["Survey report of the berth and its approaches", ""]]
        table(canvas, rows, [80, 80])
        canvas.translate(190, 543)
        canvas.rotate(degrees)
        canvas.drawCentredString(0, 6, "Every two")
        canvas.drawCentredString(0, -6, "weeks")

    assert find(document(tmp_path, pdf(draw)), "Survey").cells[1] == (
        "Frequency",
        "Every two weeks",
    )


@pytest.mark.parametrize("mark", ["1", "12", "*"])
def test_a_footnote_and_its_mark_stay_out_of_a_sentence_that_runs_on(tmp_path, mark):
    def first(canvas):
        write(canvas, [CLAUSES[1]], y=250)
        line = canvas.beginText(72, 200)
        for text, size, rise in (
            (START + "weekly", 11, 0),
            (mark, 7, 4),
            (" dredging report to the", 11, 0),
        ):
            line.setFont(FONT, size)
            line.setRise(rise)
            line.textOut(text)
        canvas.drawText(line)
        canvas.setFont(FONT, 8)
        canvas.drawString(72, 100, f"{mark} The Contractor shall also send")
        canvas.drawString(72, 91, "a tide log.")

    found = document(tmp_path, pdf(first, ["Harbour Master before noon."]))
    assert texts(found)[1:] == [DUTY, "The Contractor shall also send a tide log."]
