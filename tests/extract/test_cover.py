"""The project's name and number."""

import pytest

from reqcore.extract.cover import is_named_in, project_of
from reqcore.model.bids import Project
from reqcore.model.documents import Document, Statement


def cover(*lines):
    return Document("a.pdf", "a", tuple(map(Statement, lines)))


@pytest.mark.parametrize(
    ("lines", "name", "number"),
    [
        (
            ("CITY OF ALDER", "MILL LANE PUMP STATION", "Contract No. W-2291"),
            "Mill Lane Pump Station",
            "W-2291",
        ),
        (("Project: | Heron Point", "Project Number: | 24-117"), "Heron Point", "24-117"),
        (
            ("NAME OF WORK:", "PROVISION OF A DRAIN AT BLOCK A"),
            "Provision of a Drain at Block A",
            "",
        ),
        (("Heron Point", '(the "Project")'), "Heron Point", ""),
        (("SPECIAL PROVISIONS FOR ELM STREET BRIDGE",), "Elm Street Bridge", ""),
        (("Harbour Builders Ltd", "12 Mill Road", "GENERAL CONDITIONS"), "", ""),
        (("PROJECT MANUAL", "Project: ________", "Contract No. ____"), "", ""),
    ],
)
def test_a_cover_gives_what_it_has_and_no_more(lines, name, number):
    assert project_of(cover(*lines)) == Project(name, number)


def test_a_number_outweighs_a_name():
    project = Project("Mill Lane Pump Station", "W-2291")
    assert is_named_in(project, cover("Addendum 1", "MILL LANE PUMP-STATION"))
    assert is_named_in(project, cover("Addendum 1", "Tender No. W-2291"))
    assert not is_named_in(project, cover("Mill Lane Pump Station", "Contract No. W-2292"))
    assert not is_named_in(Project(), cover("Addendum 1"))
