"""Whether a duty is the law's, and so not the client's to waive."""

import re

from reqcore.model.duties import Deliverable
from reqcore.price.library import entry_for

_LAW = re.compile(
    r"\b(Acts?|C\.?F\.?R|U\.?S\.?C|OSHA|EPA|RIDDOR|NPDES|Davis.Bacon)\b"
    r"|(?i:\b(laws?|statut\w+|regulat(ions?|ory)|ordinances?|legislation)\b)"
    r"|(?i:\b((under|by|with) the (\w+ )?permits?|prevailing wages?)\b)"
)


def required_by_law(row: Deliverable) -> bool:
    """It errs toward yes: a clause that so much as cites a law is taken to rest on it."""
    quotes = (finding.citation.quote for finding in row.findings)
    return entry_for(row).statutory or any(map(_LAW.search, (row.name, *quotes)))
