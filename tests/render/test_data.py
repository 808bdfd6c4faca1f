import json
from dataclasses import replace
from datetime import date
from pathlib import Path

import pytest

from reqcore.model.bids import BidDocument
from reqcore.model.duties import Cited
from reqcore.model.frequency import Frequency, Unit
from reqcore.render.data import as_json
from tests.render.builders import CONFIRMED, CONTRACT, ROWS, analysis, row


def parsed(bid):
    return json.loads(json.dumps(as_json(bid), allow_nan=False))


def test_it_has_the_public_fields():
    bid = analysis(assumptions=replace(CONFIRMED, start=date(2027, 3, 1)))
    data = parsed(bid)
    document = {"name": "contract.pdf", "pages": 40, "ocr_pages": [7, 8, 9], "unread_pages": [12]}
    assert data["documents"][0].items() >= document.items()
    finding = {
        "document": "contract.pdf",
        "page": 4,
        "clause": "3.3",
        "quote": "Hand in the Daily construction report (3).",
        "kind": "report",
        "confidence": 1.0,
        "deliverable": "R1",
    }
    assert data["findings"][0].items() >= finding.items()
    for measure in ("hours", "cost"):
        assert list(data["estimate"][measure]) == ["mean", "sd", "p10", "p50", "p80", "p90"]
    assert data["estimate"]["cost"]["p90"] == bid.estimate.cost.percentile(90)


def test_findings_come_in_reading_order_across_documents():
    addendum = BidDocument("addendum.docx", "a0", "test")
    rows = (row("R9", "Noise report", at=(0,), document=addendum), *ROWS[:3])
    data = parsed(analysis(rows, documents=(CONTRACT, addendum)))
    assert [each["deliverable"] for each in data["findings"]] == ["R1", "R3", "R2", "R1", "R9"]
    assert data["documents"][1]["pages"] is None


def test_a_frequency_without_a_label_is_periodic_with_its_rate():
    rare = replace(row("R1", "Audit report"), frequency=Cited(Frequency(Unit.MONTH, every=2)))
    first, second = parsed(analysis((rare, ROWS[-1])))["deliverables"]
    assert (first["frequency"], first["per_year"]) == ("periodic", 6)
    assert (second["frequency"], second["per_year"]) == ("event", None)


def test_rows_roles_and_months_add_up_to_the_mean():
    data = parsed(analysis())
    estimate = data["estimate"]
    rows = [each for each in data["deliverables"] if each["applies"] and each["kind"] == "report"]
    for parts in (rows, estimate["roles"], estimate["months"]):
        assert sum(part["cost"] for part in parts) == pytest.approx(estimate["cost"]["mean"])


def test_the_manual_names_every_field():
    manual = (Path(__file__).parents[2] / "docs" / "json.md").read_text(encoding="utf-8")
    data = parsed(analysis())
    firsts = (data[key][0] for key in ("documents", "findings", "deliverables", "gaps"))
    objects = (data, data["bid"], data["assumptions"], data["estimate"], *firsts)
    assert not [key for fields in objects for key in fields if f"`{key}`" not in manual]
