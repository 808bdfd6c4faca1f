import io
import random
import shutil

import docx
import numpy as np
import pytest
from matplotlib.textpath import TextPath
from PIL import Image, ImageOps
from PIL.ImageFilter import GaussianBlur
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase.pdfmetrics import stringWidth

from reqcore.read.english import mended_key_word
from reqcore.read.pages.geometry import TextLine
from reqcore.read.pages.scan_ink import is_speckled
from reqcore.read.pages.scan_numbers import with_mended_numbers
from tests.read.builders import (
    CLAUSES,
    DUTY,
    FONT,
    SIZE,
    blank,
    converted,
    document,
    find,
    image_file,
    pdf,
    picture_of,
    read,
    refusal,
    saved,
    scan_page,
    statements_of,
    table,
    texts,
    write,
)


@pytest.fixture(scope="module")
def page():
    return picture_of(pdf(CLAUSES)).crop((0, 0, 1700, 900))


@pytest.mark.parametrize("degrees", [0, 2.5, -9, 90, 180, 270])
def test_a_scan_is_read_whichever_way_it_lies(tmp_path, page, degrees):
    turned = page.rotate(degrees, Image.Resampling.BILINEAR, expand=True, fillcolor=255)
    found = document(tmp_path, pdf(["Typed words stand on this page."], scan_page(turned)))
    duty = find(found, "weekly")
    assert (duty.text, duty.clause, duty.page, found.ocr_pages) == (DUTY, "4.2", 2, (2,))


def test_a_stamp_does_not_hide_a_scan_or_enter_its_sentences(tmp_path, page):
    def draw(canvas):
        scan_page(page)(canvas)
        write(canvas, ["Signed copy 4471"], x=330, y=182)

    found = document(tmp_path, pdf(draw))
    assert DUTY in texts(found)
    assert find(found, "Signed copy").text == "Signed copy 4471"


def test_a_picture_of_text_on_a_typed_page_is_read_in_its_place(tmp_path, page):
    def draw(canvas):
        write(canvas, [f"{n}.1 {CLAUSES[3][4:]}".replace("Spoil", "Rock") for n in (1, 2, 3)])
        canvas.drawImage(ImageReader(page), 0, 220, 612, 324)
        write(canvas, ["5.1 Fenders shall be of rubber."], y=150)

    found = texts(document(tmp_path, pdf(draw)))
    assert found[0].startswith("Rock")
    assert DUTY in found
    assert found[-1] == "Fenders shall be of rubber."


def test_a_scanned_table_has_cells(tmp_path):
    rows = [["Deliverable", "Frequency"], ["Survey report", "Monthly"], ["Fuel return", "Weekly"]]

    def draw(canvas):
        write(canvas, CLAUSES[:3])
        table(canvas, rows, [200, 120], y=580)

    image = picture_of(pdf(draw)).rotate(0.8, Image.Resampling.BILINEAR, fillcolor=255)
    row = find(document(tmp_path, pdf(scan_page(image))), "Fuel")
    assert row.cells == (("Deliverable", "Fuel return"), ("Frequency", "Weekly"))


def test_image_files_are_read(tmp_path, page):
    fax = page.resize((1700, 450), Image.Resampling.BOX)
    clear = Image.new("LA", page.size)
    clear.putalpha(ImageOps.invert(page))
    sideways = Image.Exif()
    sideways[0x0112] = 6
    for data in (
        image_file([fax], "TIFF", dpi=(200, 100)),
        image_file([clear], "PNG", dpi=(200, 200)),
        image_file([page.rotate(90, expand=True)], "JPEG", dpi=(200, 200), exif=sideways),
    ):
        assert DUTY in texts(document(tmp_path, data))


def test_every_page_of_a_tiff_is_accounted_for(tmp_path, page):
    noise = Image.frombytes("L", (60, 40), random.Random(1).randbytes(2400)).resize((600, 400))
    found = document(tmp_path, image_file([blank(600, 400), page, noise], "TIFF", dpi=(200, 200)))
    assert (found.pages, found.ocr_pages, find(found, "weekly").page) == (3, (2,), 2)
    assert [unread.page for unread in found.unread_pages] == [3]


def test_a_huge_sheet_is_scaled_down_to_fit_in_memory(tmp_path):
    def draw(canvas):
        canvas.setPageSize((14400, 14400))
        canvas.drawImage(ImageReader(blank(50, 50)), 0, 0, 14400, 14400)

    found = document(tmp_path, pdf(CLAUSES, draw))
    assert (found.pages, found.unread_pages) == (2, ())


def test_an_image_past_the_pixel_limit_is_refused(tmp_path):
    assert "pixels" in refusal(tmp_path, image_file([blank(16000, 16000, "1")], "PNG"))


def test_a_scan_pasted_into_word_is_read_and_a_logo_is_not(tmp_path):
    word = docx.Document()
    word.add_paragraph("The signed conditions follow.")
    for image in (blank(300, 80), picture_of(pdf(CLAUSES), dpi=150), blank(1700, 2200)):
        word.add_picture(io.BytesIO(image_file([image], "PNG")))
    reading = read(tmp_path, saved(word), "a.docx")
    assert [it.name for it in reading.documents] == ["a.docx", "a.docx/image2.png"]
    assert (DUTY in texts(reading.documents[1]), reading.failures) == (True, ())
    assert reading.documents[0].unread_parts == ()


def test_a_clause_pasted_into_word_as_a_strip_is_read(tmp_path, page):
    word = docx.Document()
    word.add_picture(io.BytesIO(image_file([page.crop((150, 370, 1550, 430))], "PNG")))
    assert DUTY in texts(document(tmp_path, saved(word), "a.docx"))


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
@pytest.mark.parametrize("kind", ["doc", "rtf", "odt"])
def test_a_scan_pasted_into_an_old_format_is_read(tmp_path, page, kind):
    word = docx.Document()
    word.add_paragraph("The signed conditions follow.")
    word.add_picture(io.BytesIO(image_file([page], "PNG", dpi=(200, 200))))
    word.save(tmp_path / "a.docx")
    _, scan = read(tmp_path, converted(tmp_path / "a.docx", kind)).documents
    assert DUTY in texts(scan)


def with_text_layer(page, clauses):
    def draw(canvas):
        scan_page(page)(canvas)
        canvas.addLiteral("3 Tr")
        write(canvas, clauses, y=232)

    return pdf(draw)


@pytest.mark.parametrize(
    ("right", "wrong"), [("weekly", "weeldy"), ("shall", "sha11"), ("submit", "subrnit")]
)
def test_a_scan_with_a_poor_text_layer_is_read_afresh(tmp_path, page, right, wrong):
    found = document(tmp_path, with_text_layer(page, [it.replace(right, wrong) for it in CLAUSES]))
    assert (DUTY in texts(found), found.ocr_pages) == (True, (1,))


def test_a_sound_text_layer_saves_the_ocr(tmp_path, page):
    found = document(tmp_path, with_text_layer(page, CLAUSES))
    assert (DUTY in texts(found), found.ocr_pages) == (True, ())


def outlined(canvas, text, x, y):
    path = canvas.beginPath()
    for polygon in TextPath((x, y), text, size=10).to_polygons():
        path.moveTo(*polygon[0])
        for point in polygon[1:]:
            path.lineTo(*point)
    canvas.drawPath(path, stroke=0, fill=1)


@pytest.mark.parametrize("rotation", [0, 90])
@pytest.mark.parametrize("typed", ["", "4.2 The Contractor shall submit a"])
def test_letters_drawn_as_shapes_are_read_in_their_place(tmp_path, typed, rotation):
    def draw(canvas):
        canvas.setPageSize((700, 700))
        canvas.setPageRotation(rotation)
        write(canvas, CLAUSES[:2], y=560)
        write(canvas, [typed], y=490)
        rest = f"4.2 {DUTY}".removeprefix(typed).strip()
        outlined(canvas, rest, 72 + stringWidth(f"{typed} ", FONT, SIZE), 490)
        write(canvas, CLAUSES[3:], y=465)

    found = document(tmp_path, pdf(draw))
    assert texts(found) == texts(statements_of("\n".join(CLAUSES)))


def test_a_small_picture_of_a_clause_is_read_and_a_figure_is_counted(tmp_path, page):
    def clause(canvas):
        write(canvas, CLAUSES[:2])
        canvas.drawImage(ImageReader(page.crop((150, 370, 1550, 430))), 54, 600, 504, 21.6)
        write(canvas, CLAUSES[3:], y=570)

    def figure(canvas):
        write(canvas, CLAUSES[3:], y=600)
        canvas.drawImage(ImageReader(page), 72, 300, 200, 100)

    found = document(tmp_path, pdf(clause, figure))
    assert texts(found)[2] == DUTY
    assert [(it.noun, it.count) for it in found.unread_parts] == [("picture", 1)]


def test_misread_clause_numbers_are_mended_from_their_neighbours():
    seen = ["4.l Gates", "42 Fences", "4.3 Signs", "4,4 Lamps", "45 tonnes", "90 Days"]
    mended = with_mended_numbers([TextLine(text, 72, 300, 0, 10) for text in seen])
    assert texts(mended) == ["4.1 Gates", "4.2 Fences", "4.3 Signs", "4.4 Lamps", *seen[4:]]


def test_a_long_stamp_does_not_pass_for_the_scans_text(tmp_path, page):
    def stamped(canvas):
        scan_page(page)(canvas)
        canvas.setFont("Helvetica", 5)
        for y in (8, 14, 20):
            canvas.drawString(10, y, "Filed with the clerk as a true copy. " * 4)

    found = document(tmp_path, pdf(stamped))
    assert (find(found, "weekly").text, found.ocr_pages) == (DUTY, (1,))


@pytest.mark.parametrize("is_bilevel", [False, True])
def test_a_noisy_skewed_scan_keeps_its_words(tmp_path, page, is_bilevel):
    rng = np.random.default_rng(1)
    turned = page.rotate(1.7, Image.Resampling.BICUBIC, fillcolor=255).filter(GaussianBlur(0.7))
    shades = np.asarray(turned) * 0.8 + 35 + rng.normal(0, 16, turned.size[::-1])
    shades[rng.random(shades.shape) < 0.006] = 20
    shades = 255 * (shades > 150) if is_bilevel else shades.clip(0, 255)
    found = document(tmp_path, pdf(scan_page(Image.fromarray(shades.astype("uint8")))))
    assert DUTY in texts(found)


def test_words_that_are_struck_out_on_a_scan_are_dropped(tmp_path):
    def draw(canvas):
        write(canvas, [*CLAUSES[:3], "4.9 The Contractor shall submit a daily tide log."])
        canvas.line(70, 623.3, 330, 623.3)

    found = document(tmp_path, pdf(scan_page(picture_of(pdf(draw)).crop((0, 0, 1700, 900)))))
    assert texts(found)[-1] == DUTY


def test_a_misread_period_is_mended_and_a_real_word_is_not():
    seen = ["weckly,", "Rnonthly", "dai1y", "quarteriy", "weakly", "dairy", "mouth", "Shale"]
    mended = ["weekly,", "Monthly", "daily", "quarterly", *seen[4:]]
    assert list(map(mended_key_word, seen)) == mended


def test_specks_are_told_from_print(page):
    shades = np.array(page)
    shades[np.random.default_rng(1).random(shades.shape) < 0.001] = 20
    assert (is_speckled(page), is_speckled(Image.fromarray(shades))) == (False, True)
