"""A priced bid as JSON. docs/json.md lists the fields."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from reqcore.model.bids import Analysis, BidDocument, InstructionState
from reqcore.model.documents import Citation
from reqcore.model.duties import Check, Cited, Deliverable, Finding, Risk
from reqcore.model.opinions import Dissent
from reqcore.model.pricing import Distribution, Estimate, PricedRow, Proposal
from reqcore.register.fields import FIELDS
from reqcore.render import risks
from reqcore.render.basis import RANGE_PERCENTILES
from reqcore.render.readiness import needs

Json = dict[str, Any]


def as_json(analysis: Analysis) -> Json:
    bid, estimate = analysis.bid, analysis.estimate
    return {
        "bid": {"name": bid.name, "id": bid.id, "revision": bid.revision, "locked": bid.locked},
        "documents": [_document(document) for document in analysis.documents],
        "second_readers": list(analysis.readers),
        "failures": [asdict(failure) for failure in analysis.failures],
        "findings": [
            {**_finding(finding), "deliverable": row.id} for finding, row in _in_order(analysis)
        ],
        "possible": [_finding(finding) for finding in analysis.possible],
        "deliverables": list(map(_deliverable, analysis.deliverables, estimate.rows)),
        **checklist(analysis, analysis.checklist),
        "risks": list(map(_risk, risks.of(analysis))),
        "risks_unsearched": analysis.unsearched,
        "gaps": [
            {"kind": gap.kind, "name": gap.name, "citations": list(map(_citation, gap.citations))}
            for gap in analysis.gaps
        ],
        "project": asdict(analysis.project),
        "rival_duration": _rival(analysis.rival_months) if analysis.rival_months else None,
        "amendments": [_instruction(instruction) for instruction in analysis.amendments],
        "unmatched_corrections": [correction.summary for correction in analysis.unmatched],
        "proposals": [_proposal(proposal) for proposal in analysis.proposals],
        "assumptions": _assumptions(estimate),
        "estimate": _estimate(estimate),
    }


def checklist(analysis: Analysis, checks: Sequence[Check]) -> Json:
    entries = [
        {
            "type": check.type,
            "rows": list(check.rows),
            "quotes": [_citation(quote.citation) for quote in check.quotes],
            "answered": check.answered,
        }
        for check in checks
    ]
    differ = [_dissent(it) for it in analysis.dissents]
    return {"checklist": entries, "disagreements": differ, "needs": needs(analysis)}


def _dissent(dissent: Dissent) -> Json:
    row = dissent.local
    local = row and {
        "name": row.name,
        "type": row.type,
        "frequency": row.frequency.value.label,
        "phase": _cited(row.terms.phase),
        "condition": _cited(row.terms.condition),
        "package": dissent.local_package or None,
        "cost": dissent.local_cost,
        "citations": [_citation(it.citation) for it in row.findings],
    }
    return {"row": dissent.row, "local": local}


def _in_order(analysis: Analysis) -> list[tuple[Finding, Deliverable]]:
    position = {document.hash: at for at, document in enumerate(analysis.documents)}
    pairs = ((finding, row) for row in analysis.deliverables for finding in row.findings)
    return sorted(
        pairs,
        key=lambda pair: (
            position.get(pair[0].citation.hash, len(position)),
            pair[0].citation.index,
        ),
    )


def _document(document: BidDocument) -> Json:
    return {
        "name": document.name,
        "pages": document.pages,
        "ocr_pages": list(document.ocr_pages),
        "unread_pages": [unread.page for unread in document.unread_pages],
        "unread_reasons": {str(unread.page): unread.reason for unread in document.unread_pages},
        "unread_parts": [asdict(part) for part in document.unread_parts],
        "sha256": document.hash,
        "model": document.model,
        "left_out": document.left_out or None,
        "superseded_by": document.superseded_by or None,
    }


def _citation(citation: Citation) -> Json:
    fields = ("document", "page", "section", "clause", "quote")
    return {field: getattr(citation, field) for field in fields}


def _cited(cited: Cited[Any] | None) -> Json | None:
    if cited is None:
        return None
    citation = _citation(cited.citation) if cited.citation else None
    return {"value": str(cited.value), "words": cited.words, "citation": citation}


def _risk(risk: Risk) -> Json:
    return {
        "deliverable": risk.row or None,
        "name": risk.name,
        "duty": _citation(risk.duty) if risk.duty else None,
        "trigger": _cited(risk.trigger),
        "deadline": _cited(risk.deadline),
        "loss": _cited(risk.loss),
        "chance": risk.chance,
        "amended_by": list(map(_citation, risk.amended)),
    }


def _plain(held: object) -> object:
    return _cited(held) if isinstance(held, Cited) else held


def _finding(finding: Finding) -> Json:
    return {
        **_citation(finding.citation),
        "kind": finding.kind,
        "name": finding.name,
        "confidence": round(finding.confidence, 3),
    }


def _deliverable(row: Deliverable, priced: PricedRow) -> Json:
    return {
        "id": row.id,
        # The priced figures below take the place of those that people may have given.
        **{name: _plain(field.held(row)) for name, field in FIELDS.items()},
        "type": row.type,
        "frequency": row.frequency.value.label,
        "per_year": row.frequency.value.per_year,
        "frequency_basis": _cited(row.frequency),
        "conflicts": [_cited(conflict) for conflict in row.conflicts],
        "rivals": {str(it.frequency): it.chance for it in row.rivals},
        "ambiguous": row.ambiguous,
        "confidence": round(row.confidence, 3),
        "confirmed": row.confirmed,
        "group": row.group,
        "contents": [item.value for item in row.terms.contents],
        "applies": priced.applies,
        "minutes": asdict(priced.minutes),
        "effort_source": priced.source,
        "effort_basis": priced.basis,
        "cost_code": priced.code or None,
        "count": asdict(priced.count),
        "count_source": priced.count_source,
        "roles": {role.name: role.weight for role in priced.roles},
        **{
            field: getattr(priced, field)
            for field in ("share", "chance", "rate", "base_hours", "base_cost", "hours", "cost")
        },
    }


def _rival(months: Cited[float]) -> Json:
    citation = _citation(months.citation) if months.citation else None
    return {"months": months.value, "words": months.words, "citation": citation}


def _instruction(instruction: InstructionState) -> Json:
    return {
        "id": instruction.id,
        "effect": instruction.effect.name.lower(),
        "applied": instruction.applied,
        "document": instruction.document or None,
        "clause": instruction.clause,
        "accepted": instruction.accepted,
        "instruction": _citation(instruction.citation),
        "duties": [_finding(finding) for finding in instruction.duties],
    }


def _proposal(proposal: Proposal) -> Json:
    fields = ("id", "words", "reason", "hours_saved", "saving")
    return {field: getattr(proposal, field) for field in fields}


def _assumptions(estimate: Estimate) -> Json:
    given, duration = estimate.assumptions, estimate.duration
    plain = ("days_per_week", "holidays", "shifts", "hours_per_day", "contract_value", "crew")
    return {
        "months": asdict(duration.months),
        "working_days": duration.working_days,
        "duration_source": duration.origin,
        "duration_citation": _citation(duration.citation) if duration.citation else None,
        "start": given.start.isoformat() if given.start else None,
        **{field: getattr(given, field) for field in plain},
        "rate": estimate.rate,
        "rates": {rate.role: rate.hourly for rate in given.rates},
        "overhead": list(given.overhead),
        "subcontracted": list(given.subcontracted),
        "headline": list(given.headline),
        "independent": given.independent,
        **{field: getattr(given, field) for field in ("percentile", "escalation", "markup")},
        "unconfirmed": list(estimate.unconfirmed),
    }


def _distribution(distribution: Distribution) -> Json:
    percentiles = {f"p{p}": distribution.percentile(p) for p in RANGE_PERCENTILES}
    return {"mean": distribution.mean, "sd": distribution.sd, **percentiles}


def _estimate(estimate: Estimate) -> Json:
    plain = (
        *("currency", "indicative", "base_hours", "base_cost", "contingency", "hours_per_month"),
        *("extra_month_cost", "placeholder_share", "covered_cost", "value_share", "runs"),
    )
    return {
        "hours": _distribution(estimate.hours),
        "cost": _distribution(estimate.cost),
        **{field: getattr(estimate, field) for field in plain},
        "bid_figure": {**asdict(estimate.bid_figure), "total": estimate.bid_figure.total},
        "lines": [
            {
                "kind": line.kind,
                "rows": line.rows,
                "in_headline": line.in_headline,
                "hours": _distribution(line.hours),
                "cost": _distribution(line.cost),
            }
            for line in estimate.lines
        ],
        "roles": [asdict(role) for role in estimate.roles],
        "months": [asdict(month) for month in estimate.months],
        "drivers": [asdict(driver) for driver in estimate.drivers],
    }
