"""Chooses and varies the statements that a network sees in each epoch."""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from tokenizers import Tokenizer

from reqcore.catalogue.types import TYPES
from reqcore.extract.classifier.encoder import Label, TokenWindow, windows
from reqcore.extract.classifier.tokens import Tokens, piece_id, tokenize
from reqcore.language.words import MODALS
from reqcore.learn.training.labelled import Labelled, LabelledDuty, Target
from reqcore.model.documents import Form
from reqcore.model.duties import Kind
from reqcore.model.frequency import LABELS

_SWAPPED_SHARE = 0.08
_RENAMED_SHARE = 0.3
_MASKED_SHARE = 0.03
_NO_HEADING_SHARE = 0.1
_OWNERS = ("owner", "engineer", "employer", "architect", "consultant", "government", "authority")


@dataclass(frozen=True, slots=True)
class Case:
    """A labelled statement."""

    tokens: Tokens
    target: Target
    suspicion: float = 1.0  # the sieve's chance that it is a duty
    reportlike: float = 1.0  # the same for a report, or any duty that recurs
    describes: str = ""  # for a detail, the type of the duty that it adds to


@dataclass(frozen=True, slots=True)
class Lesson:
    window: TokenWindow
    label: Label
    duties: tuple[tuple[LabelledDuty, range], ...] = ()  # with the places of their names
    describes: str = ""


def cases_of(labelled: Labelled, tokenizer: Tokenizer) -> list[Case]:
    statements, cases = labelled.document.statements, []
    last: tuple[tuple[str, ...], str] | None = None  # the headings and type of an unbroken run
    for statement, tokens, target in zip(
        statements, tokenize(statements, tokenizer), labelled.targets, strict=True
    ):
        if target.label is not Label.DETAIL or statement.form is Form.HEADING:
            last = (statement.headings, target.duties[0].type) if len(target.duties) == 1 else None
        follows = last and not target.duties and last[0] == statement.headings
        cases.append(Case(tokens, target, describes=last[1] if last and follows else ""))
    return cases


def epoch(
    cases: Sequence[Case], share: Callable[[Case], float], tokenizer: Tokenizer, rng: random.Random
) -> Iterator[Lesson]:
    """A sample of the cases, each with the chance that `share` gives it."""
    contractor, mask = piece_id(tokenizer, "contractor"), piece_id(tokenizer, "[MASK]")
    owners, modals = ([piece_id(tokenizer, word) for word in words] for words in (_OWNERS, MODALS))
    for case in cases:
        if case.target.label is None or rng.random() >= share(case):
            continue
        tokens = case.tokens
        if rng.random() < _NO_HEADING_SHARE:
            tokens = replace(tokens, headings=[])
        lesson = replace(_lesson(tokens, case.target, case.target.label), describes=case.describes)
        renamed = {owners[0]: rng.choice(owners)} if rng.random() < _RENAMED_SHARE else {}
        ids = [
            mask if at and rng.random() < _MASKED_SHARE else renamed.get(piece, piece)
            for at, piece in enumerate(lesson.window.ids)
        ]
        yield replace(lesson, window=replace(lesson.window, ids=ids))
        # The same words with the parties exchanged are the owner's duty, and so no finding.
        subjects = [a for a, b in pairwise(tokens.ids) if b in modals]
        if case.target.duties and subjects == [contractor] and rng.random() < _SWAPPED_SHARE:
            swap = dict.fromkeys(owners, contractor) | {contractor: rng.choice(owners)}
            ids = [swap.get(piece, piece) for piece in lesson.window.ids]
            if tokens.doer:
                ids[lesson.window.context - 1] = owners[0]
            if not {contractor, *owners}.isdisjoint(tokens.ids[tokens.ids.index(contractor) + 1 :]):
                yield Lesson(replace(lesson.window, ids=ids), Label.NONE)


def for_student(case: Case) -> float:
    """Every duty, and of the rest above all what the sieve mistakes for one."""
    return 1 if case.target.duties else 0.06 + 8 * case.suspicion


def for_encoder(case: Case) -> float:
    """What the student will hand on: reports, their look-alikes and whatever is in doubt."""
    if is_costly(case.target):
        return 1
    if case.target.duties:
        return 0.5 + 0.5 * (1 - case.suspicion) + 2 * case.reportlike
    if case.target.label is Label.NONE:
        return 0.003 + 1.3 * case.suspicion + 3 * case.reportlike
    return 0.02 + 0.2 * case.suspicion + 1.2 * case.reportlike


def is_costly(target: Target) -> bool:
    """Whether it requires a report, or anything else with a period."""
    return any(
        duty.label is Label.REPORT
        or LABELS[duty.frequency].per_year
        or (duty.type and TYPES[duty.type].kind is Kind.REPORT)
        for duty in target.duties
    )


def _lesson(tokens: Tokens, target: Target, label: Label) -> Lesson:
    pieces = [
        [at for at, (start, end) in enumerate(tokens.offsets) if start < span[1] and span[0] < end]
        if (span := duty.span)
        else []
        for duty in target.duties
    ]
    first = next((places[0] for places in pieces if places), 0)
    window = [each for each in windows(tokens) if each.start <= max(0, first - 16)][-1]
    held = range(len(window.ids) - 1 - window.context)
    places = (
        held[max(at[0] - window.start, 0) : max(at[-1] + 1 - window.start, 0)] if at else range(0)
        for at in pieces
    )
    return Lesson(window, label, tuple(zip(target.duties, places, strict=True)))
