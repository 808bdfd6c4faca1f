"""Chooses and varies the statements that the encoder sees in each epoch."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from tokenizers import Tokenizer

from reqcore.extract.classifier.encoder import Label, Window, windows
from reqcore.extract.classifier.tokens import Tokens, piece_id
from reqcore.learn.training.labelled import Target
from reqcore.model.frequency import LABELS

_UNSCORED_SHARE = 0.35
_EASY_SHARE = 0.02
_HARDNESS = 8  # a non-duty that the sieve gives 1 in 8 is seen in every epoch
_SWAPPED_SHARE = 0.2
_RENAMED_SHARE = 0.3
_MASKED_SHARE = 0.04
_NO_HEADING_SHARE = 0.1
_OWNERS = ("owner", "engineer", "employer", "architect", "consultant", "government", "authority")
_MODALS = ("shall", "will", "must")


@dataclass(frozen=True, slots=True)
class Case:
    """A labelled statement."""

    tokens: Tokens
    target: Target
    suspicion: float  # the sieve's chance that it is a duty


@dataclass(frozen=True, slots=True)
class Lesson:
    window: Window
    label: Label
    frequency: str | None = None
    names: tuple[tuple[str, range], ...] = ()  # each duty's name, and its places in the window


def epoch(cases: Sequence[Case], tokenizer: Tokenizer, rng: random.Random) -> Iterator[Lesson]:
    """Every duty, and a sample of the rest that favours what the sieve mistakes for one."""
    contractor, mask = piece_id(tokenizer, "contractor"), piece_id(tokenizer, "[MASK]")
    owners, modals = ([piece_id(tokenizer, word) for word in words] for words in (_OWNERS, _MODALS))
    # Recurring duties are one in nine, and carry nearly all of the price.
    for case in (*cases, *filter(_recurs, cases)):
        if case.target.label is None or rng.random() >= _share(case):
            continue
        tokens = case.tokens
        if rng.random() < _NO_HEADING_SHARE:
            tokens = replace(tokens, headings=[])
        lesson = _lesson(tokens, case.target, case.target.label)
        renamed = {owners[0]: rng.choice(owners)} if rng.random() < _RENAMED_SHARE else {}
        ids = [
            mask if at and rng.random() < _MASKED_SHARE else renamed.get(piece, piece)
            for at, piece in enumerate(lesson.window.ids)
        ]
        yield replace(lesson, window=replace(lesson.window, ids=ids))
        # The same words with the parties exchanged are the owner's duty, and so no finding.
        subjects = [a for a, b in zip(tokens.ids, tokens.ids[1:], strict=False) if b in modals]
        if case.target.duties and subjects == [contractor] and rng.random() < _SWAPPED_SHARE:
            swap = dict.fromkeys(owners, contractor) | {contractor: rng.choice(owners)}
            ids = [swap.get(piece, piece) for piece in lesson.window.ids]
            if not {contractor, *owners}.isdisjoint(tokens.ids[tokens.ids.index(contractor) + 1 :]):
                yield Lesson(replace(lesson.window, ids=ids), Label.NONE)


def _share(case: Case) -> float:
    if case.target.label is Label.NONE:
        return max(_EASY_SHARE, _HARDNESS * case.suspicion)
    return 1 if case.target.duties else _UNSCORED_SHARE


def _recurs(case: Case) -> bool:
    return any(LABELS[duty.frequency].per_year for duty in case.target.duties)


def _lesson(tokens: Tokens, target: Target, label: Label) -> Lesson:
    pieces = [
        [at for at, (start, end) in enumerate(tokens.offsets) if start < span[1] and span[0] < end]
        if (span := duty.span)
        else []
        for duty in target.duties
    ]
    first = next((places[0] for places in pieces if places), 0)
    window = [each for each in windows(tokens) if each.start <= max(0, first - 16)][-1]
    shift, end = window.context - window.start, len(window.ids) - 1
    names = tuple(
        (duty.name, range(max(at[0] + shift, window.context), min(at[-1] + 1 + shift, end)))
        if at
        else (duty.name, range(0))
        for duty, at in zip(target.duties, pieces, strict=True)
    )
    return Lesson(window, label, target.duties[0].frequency if target.duties else None, names)
