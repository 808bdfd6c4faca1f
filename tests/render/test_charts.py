import io
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from PIL import Image

from reqcore.model.bids import Bid
from reqcore.model.effort import Effort, Range, Role
from reqcore.model.errors import InvalidInputError
from reqcore.model.pricing import Assumptions, rounded
from reqcore.render.charts import CHARTS, PAGE, PHONE
from reqcore.render.exports import CHART_NAMES, export, export_all
from tests.render.builders import CONFIRMED, ROWS, analysis, row

FIXED = row("R1", "Log", effort=Effort(Range(30, 30, 30), (Role("clerk"),), Range(5, 5, 5)))
LONG_NAME = "Weekly Summary Of Manpower, Machinery And Materials On Each Work Front ".upper() * 2


def texts(figure):
    return [*figure.texts, *(text for axes in figure.axes for text in axes.texts)]


def test_the_cost_chart_gives_its_percentiles_and_what_they_rest_on():
    bid = analysis(assumptions=Assumptions())
    words = " ".join(text.get_text() for text in texts(CHARTS["cost.png"](bid, PHONE)))
    for p in (50, 80, 90):
        assert f"P{p}\n{rounded(bid.estimate.cost.percentile(p)):,}" in words
    for part in ("Indicative", "placeholder", "39 of 40 pages read, 3 by OCR, 1 unread", "B7K3FQ"):
        assert part in words


@pytest.mark.parametrize("medium", [PHONE, PAGE], ids=["phone", "page"])
@pytest.mark.parametrize("name", CHART_NAMES)
def test_no_text_is_cut_off_or_overlaps(name, medium):
    rows = [replace(each, name=LONG_NAME) for each in ROWS]
    bid = analysis(rows, Assumptions(rate=9000), bid=Bid(LONG_NAME, "B7K3FQ", 12))
    figure = CHARTS[name](bid, medium)
    FigureCanvasAgg(figure).draw()
    boxes = [text.get_window_extent() for text in texts(figure)]
    for at, box in enumerate(boxes):
        assert figure.bbox.contains(*box.min)
        assert figure.bbox.contains(*box.max)
        assert not box.count_overlaps(boxes[:at]), texts(figure)[at]


@pytest.mark.parametrize("name", CHART_NAMES)
def test_type_is_at_least_ten_pixels_on_a_phone(name):
    figure = CHARTS[name](analysis(), PHONE)
    pixels_per_point = 390 / (figure.get_figwidth() * 72)
    assert min(text.get_fontsize() for text in texts(figure)) * pixels_per_point >= 10


@pytest.mark.parametrize(
    ("rows", "assumptions"),
    [
        ((), CONFIRMED),
        ((FIXED,), replace(CONFIRMED, independent=True)),
        ((FIXED,), replace(CONFIRMED, overhead=("clerk",))),
        ((row("R1", r"From $5 \notacommand{ to $9"),), CONFIRMED),
    ],
    ids=["no rows", "no spread", "no cost", "dollar signs"],
)
@pytest.mark.filterwarnings("error")
def test_every_chart_is_drawn_for_an_odd_bid(rows, assumptions):
    bid = analysis(rows, assumptions, bid=Bid(r"$\bad{$"))
    for png in export_all(bid, CHART_NAMES).values():
        assert Image.open(io.BytesIO(png)).width == 1080


def test_threads_draw_the_same_picture():
    bid = analysis()
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(export, [bid] * 4, ["cost.png"] * 4)) == {export(bid, "cost.png")}


def test_an_unknown_export_is_refused_with_the_choices():
    with pytest.raises(InvalidInputError, match=r"register\.xlsx"):
        export(analysis(), "register.pdf")


def test_the_summary_and_json_load_no_heavy_library():
    script = (
        "import sys, reqcore.render.data, reqcore.render.exports, reqcore.render.terminal;"
        "print(*{'matplotlib', 'docx', 'xlsxwriter', 'numpy'} & sys.modules.keys(), end='')"
    )
    assert subprocess.check_output([sys.executable, "-c", script]) == b""
