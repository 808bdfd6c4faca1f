"""The items of a submittal log."""

from dataclasses import dataclass
from enum import StrEnum

from reqcore.model.documents import Citation


class ItemClass(StrEnum):
    """What specifications sort their submittals into."""

    PRECONSTRUCTION = "Preconstruction"
    SHOP_DRAWINGS = "Shop drawings"
    PRODUCT_DATA = "Product data"
    SAMPLES = "Samples"
    DESIGN_DATA = "Design data"
    TEST_REPORTS = "Test reports"
    CERTIFICATES = "Certificates"
    INSTRUCTIONS = "Manufacturer's instructions"
    FIELD_REPORTS = "Field reports"
    MANUALS = "Operation and maintenance data"
    CLOSEOUT = "Closeout"
    QUALIFICATIONS = "Qualifications"
    WARRANTY = "Warranty"
    MOCK_UP = "Mock-up"
    SPARE_STOCK = "Spare stock"
    MEETING = "Pre-installation meeting"
    OTHER = "Other"

    @property
    def is_paperwork(self) -> bool:
        return self not in (ItemClass.MOCK_UP, ItemClass.SPARE_STOCK, ItemClass.MEETING)


@dataclass(frozen=True, slots=True)
class SubmittalItem:
    """One thing that a section asks for, whether or not the register has a row for it."""

    citation: Citation
    stop: int  # the index after its last statement
    item_class: ItemClass
    title: str
    description: str = ""
    needs_approval: bool | None = None  # None where the section does not say
    approver: str = ""
    deadline: str = ""
    is_numbered_class: bool = False  # it stands under "SD-03" or the like, in a list that is whole
    has_finding: bool = False
