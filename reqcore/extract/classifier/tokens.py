"""Statements as word pieces, with the context that a reader has. Both classifiers read these."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from tokenizers import Encoding, Tokenizer

from reqcore.extract import parties
from reqcore.extract.doers import OWNERS_TESTER, doers
from reqcore.language.clauses import EXHIBIT_WORD
from reqcore.language.words import MODAL
from reqcore.model.documents import Form, Statement

# Budgets in word pieces. The encoder's time is proportional to their sum.
_HEADING, _STEM, _OUTER_STEM, _PREVIOUS = 10, 28, 12, 16
WINDOW = 192
_SEPARATOR = "|"
_SCHEDULE_OF_DELIVERABLES = re.compile(
    rf"{EXHIBIT_WORD}(?!.*\b(?:form|owner|employer|bid|tender))"
    r".*\b(?:submittals|deliverables|submissions|documentation$|reporting requirements)\b",
    re.I,
)
_HAS_VERB = re.compile(rf"\b(?:{MODAL}|may|is|are|exhibit|appendix|page)\b", re.I)
_SAYS_WHOSE = re.compile(r"\b(?:submit|furnish|provide|deliver|report)s?\b.*:", re.I)
_IMPLIED_STEM = "The Contractor shall submit the following:"


@dataclass(frozen=True)
class Tokens:
    """One statement. Parties' names are replaced by their roles."""

    ids: list[int]
    headings: list[int]
    stems: list[int]
    previous: list[int]  # how its paragraph's previous sentence starts
    doer: list[int]  # the role of the party that acts in it, or last did under its heading
    is_anothers: bool  # the duty of a laboratory that the owner employs
    encoding: Encoding
    kept: Sequence[int]  # the place of each id in `encoding`

    @cached_property
    def offsets(self) -> list[tuple[int, int]]:
        """The characters of the statement's text that each id stands for."""
        offsets = self.encoding.offsets
        return [offsets[at] for at in self.kept]


def tokenize(statements: Sequence[Statement], tokenizer: Tokenizer) -> list[Tokens]:
    texts = list(dict.fromkeys(text for each in statements for text in _texts(each)))
    encodings = dict(
        zip(texts, tokenizer.encode_batch(texts, add_special_tokens=False), strict=True)
    )
    roles = parties.roles(statements)
    pieces = _with_roles(encodings, roles, tokenizer)
    sides = {side: [piece_id(tokenizer, side)] for side in (parties.CONTRACTOR, parties.OWNER)}
    sides[OWNERS_TESTER] = sides[parties.OWNER]
    gap = [piece_id(tokenizer, _SEPARATOR)]

    def joined(texts: Sequence[str], last: int, outer: int) -> list[int]:
        ids: list[int] = []
        for at, text in enumerate(texts, 1):
            ids += _ends(pieces[text][0], last if at == len(texts) else outer) + gap
        return ids

    tokens: list[Tokens] = []
    for at, (each, doer) in enumerate(zip(statements, doers(statements, roles), strict=True)):
        ids, kept = pieces[each.text]
        follows = at and statements[at - 1].paragraph == each.paragraph
        follows = follows and each.form is statements[at - 1].form is Form.SENTENCE
        tokens.append(
            Tokens(
                ids,
                joined(each.headings[-2:], _HEADING, _HEADING),
                joined(_stems(each), _STEM, _OUTER_STEM),
                tokens[-1].ids[:_PREVIOUS] if follows else [],
                sides.get(doer, []),
                doer == OWNERS_TESTER,
                encodings[each.text],
                kept,
            )
        )
    return tokens


def piece_id(tokenizer: Tokenizer, word: str) -> int:
    """The id of a word that is a single piece."""
    [found] = tokenizer.encode(word, add_special_tokens=False).ids
    return int(found)


def _stems(statement: Statement) -> tuple[str, ...]:
    """A table's header introduces a row as a stem does an item."""
    stems = (_IMPLIED_STEM,) if _is_scheduled(statement) else statement.stems
    header = " ".join(column for column, _ in statement.cells).strip()
    return (*stems[-1:], header) if header else stems[-2:]


def _is_scheduled(statement: Statement) -> bool:
    """Whether it is an entry in a schedule of deliverables, whose duty may stand pages away."""
    if not _SCHEDULE_OF_DELIVERABLES.match(statement.section) or _HAS_VERB.search(statement.text):
        return False
    return (
        not statement.text.endswith(":")
        and statement.text not in statement.section
        and not any(_SAYS_WHOSE.search(stem) for stem in statement.stems[-1:])
    )


def _texts(statement: Statement) -> tuple[str, ...]:
    return (statement.text, *statement.headings[-2:], *_stems(statement))


def _ends(ids: list[int], most: int) -> list[int]:
    """A long stem's subject is at its start, and what it introduces at its end."""
    return ids if len(ids) <= most else ids[: most // 2] + ids[-most // 2 :]


def _with_roles(
    encodings: dict[str, Encoding], roles: dict[str, str], tokenizer: Tokenizer
) -> dict[str, tuple[list[int], Sequence[int]]]:
    names = "|".join(map(re.escape, sorted(roles, key=len, reverse=True)))
    pattern = re.compile(rf"\b(?=[A-Z])(?i:{names})\b")
    pieces: dict[str, tuple[list[int], Sequence[int]]] = {}
    for text, encoding in encodings.items():
        ids, dropped = encoding.ids, set[int]()
        for match in pattern.finditer(text) if roles else ():
            first = encoding.char_to_token(match.start())
            last = encoding.char_to_token(match.end() - 1)
            if first is not None and last is not None and match[0].lower() in roles:
                ids[first] = piece_id(tokenizer, roles[match[0].lower()])
                dropped.update(range(first + 1, last + 1))
        kept = [at for at in range(len(ids)) if at not in dropped] if dropped else range(len(ids))
        pieces[text] = ([ids[at] for at in kept] if dropped else ids), kept
    return pieces
