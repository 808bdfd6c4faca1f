"""The files that a bid is exported as. Each one's library is imported only when it is needed."""

from collections.abc import Iterable

from reqcore.model.award import Tracked
from reqcore.model.bids import Analysis
from reqcore.model.errors import InvalidInputError
from reqcore.render.marks import sealed
from reqcore.text import listed

FILE_NAMES = ("register.docx", "register-client.docx", "register.xlsx", "cost.png")
CHART_NAMES = ("cost.png", "deliverables.png", "roles.png", "tornado.png")
SUBMITTAL_LOG = "submittal-log.xlsx"
NOTICES = "notices.xlsx"
CALENDAR, CALENDAR_SHEET, BUDGET = AWARD_NAMES = "calendar.ics", "calendar.xlsx", "budget.xlsx"
ALL_NAMES = tuple(dict.fromkeys((*FILE_NAMES, NOTICES, SUBMITTAL_LOG, *CHART_NAMES, *AWARD_NAMES)))


def export(analysis: Analysis, name: str) -> bytes:
    """One of ALL_NAMES."""
    return export_all(analysis, [name])[name]


def export_all(
    analysis: Analysis, names: Iterable[str] = FILE_NAMES, tracked: Tracked | None = None
) -> dict[str, bytes]:
    def render(name: str) -> bytes:
        if name in AWARD_NAMES:
            return _after_award(analysis, name, tracked or Tracked())
        if name == "register.docx":
            from reqcore.render.word.internal import internal_register

            return internal_register(analysis)
        if name == "register-client.docx":
            from reqcore.render.word.client import client_register

            return client_register(analysis)
        if name == "register.xlsx":
            from reqcore.workbook.write import workbook

            return workbook(analysis)
        if name == SUBMITTAL_LOG:
            from reqcore.workbook.submittal_log import submittal_workbook

            return submittal_workbook(analysis)
        if name == NOTICES:
            from reqcore.workbook.risks import risks_workbook

            return risks_workbook(analysis)
        if name in CHART_NAMES:
            from reqcore.render.charts import draw

            return draw(analysis, name)
        raise InvalidInputError(f"There is no export called {name}. There are {listed(ALL_NAMES)}.")

    return {name: sealed(render(name)) for name in names}


def _after_award(analysis: Analysis, name: str, tracked: Tracked) -> bytes:
    if name == CALENDAR:
        from reqcore.render.ics import calendar_file

        return calendar_file(analysis, tracked.issued)
    if name == CALENDAR_SHEET:
        from reqcore.workbook.calendar import calendar_workbook

        return calendar_workbook(analysis, tracked.done)
    from reqcore.workbook.budget import budget_workbook

    return budget_workbook(analysis, tracked.done)
