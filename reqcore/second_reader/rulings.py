"""From a model's choices to rulings. Each word of them is the contract's or the catalogue's."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from reqcore.catalogue.types import TYPES
from reqcore.extract import naming
from reqcore.extract.classifier import SHIPPED
from reqcore.extract.name_phrases import Phrase
from reqcore.extract.terms import terms
from reqcore.language.frequency import mentions
from reqcore.model.bids import Anchor
from reqcore.model.documents import Document, Place, cite
from reqcore.model.duties import Cited, Deliverable, Extraction, Finding, Kind, Phase
from reqcore.model.frequency import LABELS, Frequency
from reqcore.model.opinions import Ruling
from reqcore.register.anchors import anchor_of
from reqcore.register.rulings import is_in_remit
from reqcore.register.testimony import belief_of
from reqcore.second_reader.answers import Choice, Reply
from reqcore.second_reader.questions import NONE

SURE, UNSURE = 0.98, 0.6  # placeholders: a model's own odds are not to be had


def revised(
    earlier: Sequence[Ruling],
    replies: Sequence[Reply],
    rows: Sequence[Deliverable],
    documents: Mapping[str, Document],
    extractions: Iterable[Extraction],
) -> tuple[tuple[Ruling, ...], list[Place]]:
    """All the rulings that now stand, and the statements newly judged.

    `rows` are the register as it is. Those that a person has confirmed are left alone.
    """
    vouched = [it for row in rows if row.confirmed for it in row.findings]
    choices = _joined([it.choices for it in replies])
    pool = _Pool(rows, documents, extractions)
    held = {anchor_of(it) for it in vouched}
    made = [
        (choice, pool.ruling(choice, findings))
        for choice, findings in zip(choices, pool.findings_for(choices), strict=True)
        if choice.amends or (findings and held.isdisjoint(map(anchor_of, findings)))
    ]
    gone = {it for choice, _ in made for it in choice.amends}
    withdrawn = (it for reply in replies for it in reply.withdrawn)
    gone |= {it for it in withdrawn if held.isdisjoint(map(anchor_of, it.findings))}
    spared = {it.citation.statement for it in vouched}
    return (
        (*(it for it in earlier if it not in gone), *(ruling for _, ruling in made)),
        [it for reply in replies for it in reply.judged if it not in spared],
    )


def _joined(parts: Sequence[Sequence[Choice]]) -> list[Choice]:
    """Each request saw only some statements, so two may each report what a job has once."""
    joined: list[Choice] = []
    for part in parts:
        before = len(joined)
        for choice in part:
            same = (
                at
                for at, it in enumerate(joined)
                if set(it.amends) & set(choice.amends) or (at < before and _is_same(it, choice))
            )
            if (at := next(same, None)) is None:
                joined.append(choice)
            else:
                joined[at] = _union(joined[at], choice)
    return joined


def _is_same(a: Choice, b: Choice) -> bool:
    periods = {it.frequency for it in (a, b) if LABELS[it.frequency].per_year}
    is_alike = (a.type, a.phase, a.condition) == (b.type, b.phase, b.condition)
    return is_alike and TYPES[a.type].rows != "many" and len(periods) < 2


def _union(a: Choice, b: Choice) -> Choice:
    best, other = sorted((a, b), key=lambda it: (not LABELS[it.frequency].per_year, not it.sure))
    amends = tuple(dict.fromkeys(a.amends + b.amends))
    return replace(best, places=tuple(dict.fromkeys(best.places + other.places)), amends=amends)


def _is_for_the_reader(choice: Choice) -> bool:
    return TYPES[choice.type].kind is Kind.REPORT or bool(LABELS[choice.frequency].per_year)


class _Pool:
    """The local findings, which rulings take over so that rows keep their ids and corrections."""

    def __init__(
        self,
        rows: Sequence[Deliverable],
        documents: Mapping[str, Document],
        extractions: Iterable[Extraction],
    ) -> None:
        self._documents = documents
        self._free: dict[Place, list[tuple[Finding, Deliverable]]] = defaultdict(list)
        self._faint: dict[Place, list[Finding]] = defaultdict(list)
        self._periods: list[Cited[Frequency]] = []
        for row in rows:
            for finding in row.findings:
                self._free[finding.citation.statement].append((finding, row))
        self._named: set[Anchor] = {anchor_of(it) for row in rows for it in row.findings}
        for extraction in extractions:
            self._named.update(map(anchor_of, extraction.findings))
            self._periods += [it.frequency for it in extraction.periods]
            for finding in (*extraction.possible, *extraction.evidence):
                self._faint[finding.citation.statement].append(finding)

    def findings_for(self, choices: Sequence[Choice]) -> list[list[Finding]]:
        """Findings of the chosen type are shared out first, then those that the reader retypes."""
        wanted = [(at, place) for at, it in enumerate(choices) for place in it.places]
        taken: dict[tuple[int, Place], Finding] = {}
        for exactly in (True, False):
            for at, place in wanted:
                if (at, place) not in taken and (it := self._take(choices[at], place, exactly)):
                    taken[at, place] = it
        found: list[list[Finding]] = [[] for _ in choices]
        for at, place in wanted:
            if (at, place) in taken:
                found[at].append(taken[at, place])
            elif _is_for_the_reader(choices[at]):
                found[at].append(self._new(place, choices[at].type))
        return found

    def _take(self, choice: Choice, place: Place, exactly: bool) -> Finding | None:
        def fit(pair: tuple[Finding, Deliverable]) -> float:
            finding, row = pair
            if choice.type in (finding.type, row.type):
                is_wanted = is_in_remit(row) or _is_for_the_reader(choice)
                return is_wanted * (1 + (row.frequency.value.label == choice.frequency))
            believed = dict(belief_of(finding).types).get(choice.type, 0)
            return 0 if exactly or not is_in_remit(row) else 0.01 + believed

        best = max(self._free[place], key=fit, default=None)
        if not (best and fit(best)):
            return None
        self._free[place].remove(best)
        return best[0]

    def _new(self, place: Place, type_id: str) -> Finding:
        document, index, type = self._documents[place[0]], place[1], TYPES[type_id]
        statement = document.statements[index]
        name, vague = naming.name(statement, Phrase(0, 0), type, SHIPPED)
        unread = Finding(
            cite(document, index),
            type.kind,
            name,
            Cited(LABELS["periodic"]),
            terms=terms(document, index),
            topic=naming.topic(statement),
            vague=vague,
            type=type_id,
        )
        finding = next((it for it in self._faint[place] if it.type == type_id), unread)
        # A duty is known by its statement and its name, so no two may share both.
        names = (finding.name, type.title, *(f"{type.title} {n}" for n in range(2, 10_000)))
        named = (replace(finding, name=it, confidence=SURE, detail=0.0) for it in names)
        finding = next(it for it in named if anchor_of(it) not in self._named)
        self._named.add(anchor_of(finding))
        return finding

    def ruling(self, choice: Choice, new: Sequence[Finding]) -> Ruling:
        findings = (*(it for old in choice.amends for it in old.findings), *new)
        place = (new or findings)[0].citation
        phases = (it.terms.phase for it in findings)
        conditions = (it.terms.condition for it in findings)
        phase = condition = None
        if choice.phase != Phase.JOB or TYPES[choice.type].phase:
            worded = (it for it in phases if it and it.value == choice.phase)
            phase = next(worded, Cited(Phase(choice.phase), "", place))
        if choice.condition != NONE:
            said = (it for it in conditions if it and it.value == choice.condition)
            condition = next(said, Cited(choice.condition, "", place))
        stated = (*(it.frequency for it in choice.amends), *self._stated(new))
        return Ruling(
            type=choice.type,
            findings=tuple(replace(it, belief=None, meaning=b"") for it in findings),
            frequency=_in_words(LABELS[choice.frequency], stated),
            chance=SURE if choice.sure else UNSURE,
            phase=phase,
            condition=condition,
            part_of="" if choice.part_of == NONE else choice.part_of,
        )

    def _stated(self, findings: Sequence[Finding]) -> Iterator[Cited[Frequency]]:
        """The periods that may be theirs, those in their own words first."""
        yield from (it.frequency for it in findings if it.frequency.citation == it.citation)
        for finding in findings:
            statement = self._documents[finding.citation.hash].statements[finding.citation.index]
            for text in (statement.text, *statement.stems[-1:], *statement.headings[-1:]):
                yield from (
                    Cited(it.frequency, it.words, finding.citation) for it in mentions(text)
                )
        yield from (it.frequency for it in findings)
        yield from self._periods if any(it.occasion for it in findings) else ()


def _in_words(frequency: Frequency, stated: Iterable[Cited[Frequency]]) -> Cited[Frequency]:
    """Without the contract's words it shows as assumed. "Every ten days" passes for periodic."""
    fitting = (it for it in stated if it.words and it.value.label == frequency.label)
    return next(fitting, Cited(frequency))
