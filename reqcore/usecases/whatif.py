"""What a change to the contract would save. Nothing is stored."""

from reqcore.model.bids import Analysis
from reqcore.model.pricing import Concession, WhatIf
from reqcore.usecases.bids import show
from reqcore.usecases.desk import Desk


def what_if(desk: Desk, bid: str, text: str) -> WhatIf:
    """Price changes such as "drop R3; R7 monthly" on the bid's own draws."""
    return price_changes(show(desk, bid), text)


def price_changes(analysis: Analysis, text: str) -> WhatIf:
    from reqcore.inputs.whatifs import parse_changes
    from reqcore.price import whatif

    changes = parse_changes(text, analysis.deliverables)
    return whatif.what_if(analysis.deliverables, analysis.assumptions, changes)


def concessions(desk: Desk, bid: str) -> tuple[Concession, ...]:
    return show(desk, bid).estimate.concessions
