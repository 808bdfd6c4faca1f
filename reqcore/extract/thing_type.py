"""The types of the things that a document's statements name.

The networks and the model of names learn from text that is rich in the usual reports, and so see
them too readily. A judge weighs their likeliest types again, as whole contracts have them.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray

from reqcore.catalogue.types import TYPES, Type
from reqcore.extract import company, name_type, naming
from reqcore.extract.classifier.encoder import DUTIES, Encoded
from reqcore.extract.classifier.trees import BulkJudge
from reqcore.extract.company import Table
from reqcore.extract.name_phrases import Phrase
from reqcore.extract.terms import is_trade_section
from reqcore.language.frequency import mentions
from reqcore.model.documents import Statement
from reqcore.model.duties import Kind
from reqcore.model.frequency import LABELS, Unit

_CONSIDERED = 6
_BY_NAME = 0.3  # the power of the name's opinion beside the encoder's, in choosing whom to consider
_WORD = re.compile(r"[a-z]{3,}")
_STEM_LETTERS = 5
_CLOSE, _ANYWHERE = 3, 10**9  # statements
_MAY_BE_A_REPORT = 0.1
_BY_MISTAKE = 0.01
_IDS, _ALL = list(TYPES), list(TYPES.values())
_IS_REPORT = np.array([each.kind is Kind.REPORT for each in _ALL])
_IS_TITLED_DAILY = np.array([each.title.startswith("Daily") for each in _ALL])


@dataclass(frozen=True, slots=True)
class Named:
    """A phrase that may name a deliverable, with what the network makes of it."""

    index: int
    statement: Statement
    encoded: Encoded
    phrase: Phrase
    beliefs: Mapping[str, Mapping[str, float]]
    meaning: NDArray[np.float32]
    weight: float  # roughly, the chance that it is required


@dataclass(frozen=True)
class Guesses:
    """The likeliest types of a document's things. Each table has a row for each thing."""

    things: Sequence[Named]  # in reading order
    model: Path

    @cached_property
    def names(self) -> list[str]:
        return [naming.subject(each.statement, each.phrase) for each in self.things]

    @cached_property
    def above(self) -> list[str]:
        return [
            " ".join((*it.statement.headings[-1:], *it.statement.stems[-1:])) for it in self.things
        ]

    @cached_property
    def in_context(self) -> Table:
        table = np.array(
            [[it.beliefs["type"].get(id, 0) for id in _IDS] for it in self.things], np.float32
        )
        is_rarer = np.array([_is_rarer_than_daily(it) for it in self.things], bool)
        table[np.ix_(is_rarer, _IS_TITLED_DAILY)] *= _BY_MISTAKE
        return table

    @cached_property
    def by_name(self) -> Table:
        names = name_type.load(self.model)
        chances = {name: names.chances(name) for name in dict.fromkeys(self.names)}
        table = np.array([chances[name] for name in self.names], np.float32)
        return np.pad(table, ((0, 0), (0, 1)))[:, company.in_catalogue(names.types)]

    @cached_property
    def both(self) -> Table:
        product = self.in_context * self.by_name**_BY_NAME
        return np.asarray(product / product.sum(axis=1, keepdims=True))

    @cached_property
    def considered(self) -> NDArray[np.intp]:
        return np.argsort(-self.both, axis=1)[:, :_CONSIDERED]

    @cached_property
    def weights(self) -> NDArray[np.float32]:
        return np.array([each.weight for each in self.things], np.float32)

    @cached_property
    def periods(self) -> list[set[str]]:
        return [
            {it.frequency.label for text in (each.statement.text, above) for it in mentions(text)}
            for each, above in zip(self.things, self.above, strict=True)
        ]

    def around(self, reach: int) -> Table:
        places = np.array([each.index for each in self.things])
        return company.within(reach, places, self.both * self.weights[:, None])

    def of_each_guess(self, table: ArrayLike) -> NDArray[np.float32]:
        """From values for each thing, each type or both."""
        spread = np.broadcast_to(np.asarray(table, np.float32), self.both.shape)
        return np.take_along_axis(spread, self.considered, axis=1).ravel()


def _is_rarer_than_daily(thing: Named) -> bool:
    """A "weekly summary" is no daily report, though the networks take it for one beside a diary."""
    units = {it.frequency.unit for it in mentions(thing.phrase.said_in(thing.statement.text))}
    return bool(units) and units <= {Unit.WEEK, Unit.MONTH}


@lru_cache(maxsize=4096)
def _stems(words: str) -> frozenset[str]:
    return frozenset(it.removesuffix("s")[:_STEM_LETTERS] for it in _WORD.findall(words.lower()))


@cache
def _titles() -> tuple[list[frozenset[str]], list[int]]:
    """All the types' titles, and where each type's begin."""
    titles = [list(filter(None, map(_stems, each.names))) for each in _ALL]
    starts = np.cumsum([0, *map(len, titles[:-1])]).tolist()
    return [title for own in titles for title in own], starts


def _shared(texts: Iterable[str], sets: Sequence[frozenset[str]]) -> Table:
    """How many stems each text has of each set."""
    columns = {stem: at for at, stem in enumerate(frozenset().union(*sets))}

    def held(rows: Iterable[frozenset[str]]) -> Table:
        found = [[columns[stem] for stem in row if stem in columns] for row in rows]
        table = np.zeros((len(found), len(columns)), np.float32)
        for row, places in zip(table, found, strict=True):
            row[places] = 1
        return table

    return held(map(_stems, texts)) @ held(sets).T


def _titled(texts: Iterable[str]) -> Table:
    """The most of one of each type's titles that each text holds."""
    titles, starts = _titles()
    return np.maximum.reduceat(_shared(texts, titles) / [*map(len, titles)], starts, axis=1)


def _other_subjects(it: Guesses) -> ArrayLike:
    """A "concrete curing report" has a subject that no progress report has."""
    plain = *LABELS, "project construction work site"
    vocabularies = [_stems(" ".join((*each.names, each.covers, *plain))) for each in _ALL]
    counts = np.array([[len(_stems(name))] for name in it.names])
    return np.asarray(counts - _shared(it.names, vocabularies))


def _its_kind(it: Guesses) -> ArrayLike:
    kinds = np.array([each.encoded.labels[DUTIES] for each in it.things])
    columns = [list(Kind).index(each.kind) for each in _ALL]
    return np.asarray(kinds[:, columns] / kinds.sum(axis=1, keepdims=True))


def _by_period(values: Iterable[Iterable[float]]) -> ArrayLike:
    """From a value for each frequency, that of each type's usual one."""
    columns = [list(LABELS).index(each.usual.label if each.usual else "once") for each in _ALL]
    return np.array([list(each) for each in values])[:, columns]


def _namesakes(it: Guesses) -> ArrayLike:
    """Reports alone are pooled: they are restated most, and a specification has few of them."""
    pooled, reports = it.both.copy(), it.both @ _IS_REPORT >= _MAY_BE_A_REPORT
    meanings = np.array([each.meaning for each in it.things])[reports]
    pooled[reports] = company.of_namesakes(meanings, it.weights[reports], it.both[reports])
    return pooled


def _of_type(measure: Callable[[Type], float]) -> Callable[[Guesses], ArrayLike]:
    return lambda _: [measure(each) for each in _ALL]


def _of_thing(measure: Callable[[Named], float]) -> Callable[[Guesses], ArrayLike]:
    return lambda it: np.c_[[measure(each) for each in it.things]]


_TABLES: dict[str, Callable[[Guesses], ArrayLike]] = {
    "both": lambda it: it.both,
    "in context": lambda it: it.in_context,
    "against the surest": lambda it: it.in_context / it.in_context.max(axis=1, keepdims=True),
    "by name": lambda it: it.by_name,
    "by its namesakes": _namesakes,
    "title in the name": lambda it: _titled(it.names),
    "title in the text": lambda it: _titled(each.statement.text for each in it.things),
    "title in a heading": lambda it: _titled(it.above),
    "other subjects": _other_subjects,
    "its kind": _its_kind,
    "its period": lambda it: _by_period([label in own for label in LABELS] for own in it.periods),
    "its period, it seems": lambda it: _by_period(
        [each.beliefs["frequency"][label] for label in LABELS] for each in it.things
    ),
    "any period": lambda it: np.c_[[bool(each) for each in it.periods]],
    "said close by": lambda it: it.around(_CLOSE),
    "said elsewhere": lambda it: it.around(_ANYWHERE),
    "in its neighbours' company": lambda it: company.load(it.model).favour(it.around(company.NEAR)),
    "in the document's company": lambda it: company.load(it.model).favour(it.around(_ANYWHERE)),
    "common": lambda it: company.load(it.model).shares,
    "usual type": _of_type(lambda each: each.checked),
    "costliest types": _of_type(lambda each: each.whole),
    "daily type": _of_type(lambda each: bool(each.usual and each.usual.unit is Unit.DAY)),
    "recurring type": _of_type(lambda each: each.usual is not None),
    "one to a job": _of_type(lambda each: each.rows != "many"),
    "catch-all": _of_type(lambda each: each.id.startswith("other-")),
    "report": _of_type(lambda each: each.kind is Kind.REPORT),
    "in a trade's section": _of_thing(lambda each: is_trade_section(each.statement.section)),
    "conditional": _of_thing(lambda each: each.beliefs["applies"]["if"]),
    "all job long": _of_thing(lambda each: each.beliefs["phase"]["job"]),
}


def _column(table: Callable[[Guesses], ArrayLike]) -> Callable[[Guesses], NDArray[np.float32]]:
    return lambda it: it.of_each_guess(table(it))


TYPE = BulkJudge[Guesses](
    "type",
    {name: _column(table) for name, table in _TABLES.items()},
    raising=(
        *("both", "in context", "against the surest", "by name", "by its namesakes", "its kind"),
        *("title in the name", "title in the text", "title in a heading", "common"),
        *("its period", "its period, it seems", "said close by"),
        *("in its neighbours' company", "in the document's company"),
    ),
    lowering=("other subjects",),
)


def judged(things: Sequence[Named], model: Path) -> list[dict[str, float]]:
    """Each thing's chance of each type. What they leave of 1 is for the types not considered."""
    if not things:
        return []
    guesses = Guesses(things, model)
    chances = np.reshape(TYPE.chances([guesses], model), guesses.considered.shape)
    chances /= np.maximum(chances.sum(axis=1, keepdims=True), 1)
    return [
        {_IDS[at]: chance for at, chance in zip(*row, strict=True)}
        for row in zip(guesses.considered.tolist(), chances.tolist(), strict=True)
    ]
