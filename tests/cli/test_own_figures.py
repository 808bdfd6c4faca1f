import json
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def bid(reqcost):
    reqcost("new quay.txt --months 12 --rate 80 --currency EUR")


def shown(reqcost):
    return json.loads(reqcost("show --json").stdout)


def daily(reqcost):
    return next(it for it in shown(reqcost)["deliverables"] if it["type"] == "daily-report")


def test_a_bids_figures_become_norms_for_the_next(reqcost):
    reqcost(f"edit {daily(reqcost)['id']} --minutes 25")
    assert "25 min when daily" in reqcost("norms --from-bid quay --out norms.csv").stdout
    assert "exists" in reqcost("norms --out norms.csv", 2).output
    table = Path("norms.csv")
    table.write_text(table.read_text().replace(",25,,,", "20,30,40,foreman,01-310"))
    assert "removed\n  Daily report · 25 min" in reqcost("norms norms.csv").stdout
    reqcost("new quay.txt --name second")
    row = daily(reqcost)
    assert (row["minutes"]["likely"], row["effort_source"]) == (30, "norm")
    assert (row["roles"], row["cost_code"]) == ({"foreman": 1}, "01-310")


def test_markup_gives_a_bid_figure(reqcost):
    said = reqcost("set markup 10% escalation 4%").stdout
    total = shown(reqcost)["estimate"]["bid_figure"]["total"]
    assert f"The bid figure is EUR {total:,}" in said
    assert "Markup of 10%" in reqcost("figure").stdout


def test_a_what_if_is_applied_or_proposed(reqcost):
    row = daily(reqcost)["id"]
    reqcost(f"whatif {row} weekly --propose --as 'A weekly digest.'")
    assert "P1 A weekly digest." in reqcost("proposals").stdout
    assert daily(reqcost)["frequency"] == "daily"
    reqcost("proposals --withdraw P1")
    assert shown(reqcost)["proposals"] == []
    reqcost(f"whatif {row} weekly --apply")
    assert daily(reqcost)["frequency"] == "weekly"
    reqcost("whatif rate 90 --apply --propose", 2)


def test_a_table_of_norms_in_a_tenders_folder_is_not_read_as_a_contract(reqcost):
    reqcost("norms --out tender")
    result = json.loads(reqcost("analyze quay.txt tender/norms.xlsx --json").stdout)
    assert [it["name"] for it in result["documents"]] == ["quay.txt"]


def test_a_choice_is_taken_in_any_letter_case(reqcost):
    assert "most hours first" in reqcost("rows --sort Hours").stdout
    assert "is off" in reqcost("reader OFF").stdout
    reqcost("export Notices.xlsx --out out")
    assert [it.name for it in Path("out").iterdir()] == ["notices.xlsx"]
