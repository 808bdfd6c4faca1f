import io

import openpyxl
import pytest

from reqcore.model.errors import ReqcostError
from reqcore.render.exports import SUBMITTAL_LOG, export
from reqcore.usecases import bids, corrections
from tests.usecases.builders import addendum, send

FEDERAL = """SECTION 35 59 13
MARINE FENDERS
PART 1 GENERAL
1.2 SUBMITTALS
Submit the following in accordance with Section 01 33 00 SUBMITTAL PROCEDURES:
SD-02 Shop Drawings
Fender Panels; G
SD-03 Product Data
Fender Panels; G, RO
Submit within 21 days after notice to proceed.
a. Give the grade of rubber.
b. Give its energy.
Chains
SD-06 Test Reports
Compression Test
1.3 DELIVERY
Store the fenders out of the sun.
END OF SECTION
"""
COMMERCIAL = """SECTION 09 30 00 - TILING
PART 1 - GENERAL
1.2 PREINSTALLATION MEETINGS
A. Preinstallation Conference: Conduct conference at Project site.
1.3 ACTION SUBMITTALS
A. Comply with Section 01 33 00.
B. Product Data: For each type of product.
C. Samples for Verification:
1. Full-size units of each tile.
2. Metal edge strips.
1.4 INFORMATIONAL SUBMITTALS
A. Qualification Data: For Installer.
1.5 MAINTENANCE MATERIAL SUBMITTALS
A. Furnish extra materials that match the products installed.
1. Tile: Full-size units equal to 3 percent of the amount installed.
1.6 QUALITY ASSURANCE
A. Mockups: Build mockups to set quality standards.
1.7 WARRANTY
A. Special Warranty: Manufacturer agrees to replace tile that fails within ten years.
PART 3 - EXECUTION
3.1 Do not build a mock-up of the stairs.
END OF SECTION
"""


def sheet(desk, name="Log"):
    book = openpyxl.load_workbook(io.BytesIO(export(bids.show(desk), SUBMITTAL_LOG)))
    header, *lines = book[name].values
    return [dict(zip(header, line, strict=True)) for line in lines]


def columns(lines, *names):
    return [tuple(line[name] for name in names) for line in lines]


def test_each_item_under_a_numbered_class_has_a_line_and_a_row(desk):
    send(desk, "fenders.txt", FEDERAL)
    lines = sheet(desk)
    assert columns(lines, "Number", "Type", "Title", "Action or information") == [
        ("35 59 13-1", "Shop drawings", "Fender Panels", "Action"),
        ("35 59 13-2", "Product data", "Fender Panels", "Action"),
        ("35 59 13-3", "Product data", "Chains", "Information"),
        ("35 59 13-4", "Test reports", "Compression Test", "Information"),
    ]
    second = columns(lines, "Section title", "Paragraph", "Approver", "Deadline")[1]
    assert second[:3] == ("MARINE FENDERS", "1.2", "Government")
    assert "21 days" in second[3]
    assert len({line["Register row"] for line in lines} - {None}) == 4
    assert columns(sheet(desk, "Procore"), "Submittal Spec Section Number", "Submittal Type")[
        ::3
    ] == [
        ("35 59 13", "Shop Drawing"),
        ("35 59 13", "Document"),
    ]


def test_things_and_meetings_are_lines_with_no_finding_and_procedure_is_no_line(desk):
    analysis = send(desk, "tiling.txt", COMMERCIAL).analysis
    assert columns(sheet(desk), "Paragraph", "Type", "Action or information") == [
        ("1.2.A", "Pre-installation meeting", "Information"),
        ("1.3.B", "Product data", "Action"),
        ("1.3.C", "Samples", "Action"),
        ("1.4.A", "Qualifications", "Information"),
        ("1.5.A", "Spare stock", "Information"),
        ("1.6.A", "Mock-up", "Action"),
        ("1.7.A", "Warranty", "Information"),
    ]
    cited = {it.citation.clause for row in analysis.deliverables for it in row.findings}
    assert not any(clause.startswith(("1.2", "1.5", "1.6")) for clause in cited)


def test_the_log_follows_corrections_and_addenda(desk):
    send(desk, "specification.txt", FEDERAL + COMMERCIAL)
    rows = {line["Title"]: line["Register row"] for line in sheet(desk)}
    corrections.reject(desk, "", rows["Chains"])
    corrections.edit(desk, "", rows["Compression Test"], {"deadline": "before shipping"})
    addendum(desk, "1. Section 09 30 00: Delete paragraph 1.6 in its entirety.")
    lines = sheet(desk)
    assert ("Compression Test", "before shipping") in columns(lines, "Title", "Deadline")
    assert {"Chains", "Mockups"} & {line["Title"] for line in lines} == set()


def test_a_contract_with_no_lists_has_a_log_of_its_submittals(desk):
    text = (
        "4.1 The Contractor shall submit shop drawings of the gates to the Engineer for approval."
    )
    send(desk, text=f"{text}\n\n4.2 The Contractor shall submit a monthly progress report.")
    assert columns(sheet(desk), "Number", "Paragraph", "Type") == [("1", "4.1", "Shop drawings")]


def test_an_exported_log_is_never_read_as_a_contract(desk):
    log = export(send(desk, "fenders.txt", FEDERAL).analysis, SUBMITTAL_LOG)
    with pytest.raises(ReqcostError, match="export"):
        send(desk, SUBMITTAL_LOG, log)


def test_a_clause_that_restates_a_listed_item_joins_its_row(desk):
    body = (
        "3.1 COMPRESSION TEST\nSubmit a report of the compression test of each fender.\n"
        "3.2 DIVING\nSubmit a dive plan for approval.\nEND OF SECTION"
    )
    analysis = send(desk, "fenders.txt", FEDERAL.replace("END OF SECTION", body)).analysis
    quotes = [[it.citation.quote for it in row.findings] for row in analysis.deliverables]
    assert ["Compression Test", "Submit a report of the compression test of each fender."] in quotes
    assert ["Submit a dive plan for approval."] in quotes


def test_the_items_of_a_commercial_list_never_share_a_row(desk):
    items = (
        "A. Product Data: Submit data for the membrane.\n"
        "B. Installation Instructions: Submit the manufacturer's data on seaming the membrane.\n"
        "C. Warranty: Submit the manufacturer's warranty for the membrane.\n"
    )
    send(desk, "roof.txt", f"SECTION 07 54 23 - ROOFING\n1.3 SUBMITTALS\n{items}END OF SECTION")
    assert len({line["Register row"] for line in sheet(desk)} - {None}) == 3


@pytest.mark.parametrize(
    ("article", "paragraphs", "types"),
    [
        ("SUBMITTALS", ["Sample Warranty: For special warranty."], ["Warranty"]),
        ("SUBMITTALS", ["Minutes of preinstallation conference."], ["Other"]),
        ("SUBMITTALS", ["Submit a list of recommended spare parts."], ["Other"]),
        ("DRIVERS", ["Drivers shall be warranted for five years."], ["Warranty"]),
        (
            "WARRANTY",
            ["Provide a ten year maker's warranty.", "Provide a two year installer's warranty."],
            ["Warranty", "Warranty"],
        ),
        ("EXTRA MATERIALS", ["Lamps: 2 percent.", "Lenses: Ten."], ["Spare stock"] * 2),
        ("MAINTENANCE", ["Extra Paint: Deliver one gallon to the Owner."], ["Spare stock"]),
        (
            "CLOSEOUT",
            ["Furnish one spare driver for every 100.", "Turn over ten lenses as attic stock."],
            ["Spare stock"] * 2,
        ),
        ("EXTRA STOCK", ["Not required."], []),
        ("WIRING", ["Provide extra length at each box."], []),
        ("QUALITY", ["Benchmark Samples (Mockups): Finish one room."], ["Mock-up"]),
        ("PREPARATION", ["Attend a pre-wiring conference on site."], ["Pre-installation meeting"]),
        ("PREPARATION", ["Do not attend the pre-bid meeting."], []),
    ],
)
def test_a_trades_items_are_found_however_they_are_worded(desk, article, paragraphs, types):
    body = "".join(f"{letter}. {it}\n" for letter, it in zip("AB", paragraphs, strict=False))
    text = f"SECTION 26 51 19 - LIGHTING\n1.1 {article}\n{body}END OF SECTION\n"
    items = send(desk, "specification.txt", FEDERAL + text).analysis.submittals
    assert [it.item_class for it in items if it.citation.section.startswith("26")] == types
