"""The files that a bid is exported as. Each one's library is imported only when it is needed."""

from collections.abc import Iterable

from reqcore.model.bids import Analysis
from reqcore.model.errors import InvalidInputError
from reqcore.render.marks import sealed
from reqcore.text import listed

FILE_NAMES = ("register.docx", "register-client.docx", "register.xlsx", "cost.png")
CHART_NAMES = ("cost.png", "deliverables.png", "roles.png", "tornado.png")


def export(analysis: Analysis, name: str) -> bytes:
    """One of FILE_NAMES or CHART_NAMES."""
    return export_all(analysis, [name])[name]


def export_all(analysis: Analysis, names: Iterable[str] = FILE_NAMES) -> dict[str, bytes]:
    def render(name: str) -> bytes:
        if name == "register.docx":
            from reqcore.render.word.internal import internal_register

            return internal_register(analysis)
        if name == "register-client.docx":
            from reqcore.render.word.client import client_register

            return client_register(analysis)
        if name == "register.xlsx":
            from reqcore.workbook.write import workbook

            return workbook(analysis)
        if name in CHART_NAMES:
            from reqcore.render.charts import draw

            return draw(analysis, name)
        known = listed(list(dict.fromkeys(FILE_NAMES + CHART_NAMES)))
        raise InvalidInputError(f"There is no export called {name}. There are {known}.")

    return {name: sealed(render(name)) for name in names}
