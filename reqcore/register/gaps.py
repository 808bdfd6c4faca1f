"""Scope that may be missing from a register."""

import re
from collections import defaultdict
from collections.abc import Sequence

from reqcore.catalogue.types import TYPES
from reqcore.extract.references import CONDITIONS, is_standard
from reqcore.model.documents import Citation
from reqcore.model.duties import Deliverable, Extraction, Gap, GapKind


def missing_scope(
    extractions: Sequence[Extraction], deliverables: Sequence[Deliverable]
) -> tuple[Gap, ...]:
    """What duties refer to but no document holds, what is redacted, and usual reports not found."""
    present = {part for extraction in extractions for part in extraction.parts}
    cited: dict[tuple[GapKind, str], list[Citation]] = defaultdict(list)
    for extraction in extractions:
        for reference in extraction.references:
            if not _is_present(reference.value, present):
                kind = GapKind.STANDARD if is_standard(reference.value) else GapKind.ABSENT
                cited[kind, reference.value] += filter(None, [reference.citation])
        for citation in extraction.redactions:
            cited[GapKind.REDACTED, citation.section or citation.document].append(citation)
    found = {row.type for row in deliverables}
    gaps = [Gap(kind, name, tuple(dict.fromkeys(where))) for (kind, name), where in cited.items()]
    lacking = (each for each in TYPES.values() if each.customary and each.id not in found)
    gaps += [Gap(GapKind.CUSTOMARY, each.title) for each in lacking]
    return tuple(sorted(gaps, key=lambda it: (list(GapKind).index(it.kind), it.name != CONDITIONS)))


def _is_present(name: str, present: set[str]) -> bool:
    """Exhibit B-2 is taken to be inside Exhibit B, and Exhibit B to be made up of B-1 and B-2."""
    whole = re.sub(r"[-.]\d.*|(?<=\d)[A-Z]$", "", name)
    names = {name, whole, f"{name}-1", f"{name}.1", f"{name}A"}
    short = {it.replace("Annexure ", "Annex ") for it in names}
    return not present.isdisjoint(short | {it.replace("Annex ", "Annexure ") for it in short})
