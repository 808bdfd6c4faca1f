"""The pipeline steps that turn text into numbers."""

import re
from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Any, Self

import numpy as np
import snowballstemmer
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS, CountVectorizer

from reqcore.learn.compare.recipes import Roots

WORDS = re.compile(r"[^\W_]+")
WORDS_AND_MARKS = re.compile(r"[^\W_]+|\S")


class Stateless(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """A step that learns nothing, so that its output can be shared between splits."""

    def fit(self, texts: Sequence[str], labels: object = None) -> Self:
        return self

    def __sklearn_is_fitted__(self) -> bool:
        return True


class AsWritten(Stateless):
    def transform(self, texts: Sequence[str]) -> NDArray[np.object_]:
        return np.array(texts, dtype=object)


class Cleaner(Stateless):
    """Rewrites each text as its tokens with spaces between them."""

    def __init__(
        self, lower: bool, drop_punctuation: bool, drop_stop_words: bool, roots: str
    ) -> None:
        self.lower = lower
        self.drop_punctuation = drop_punctuation
        self.drop_stop_words = drop_stop_words
        self.roots = roots

    def transform(self, texts: Sequence[str]) -> NDArray[np.object_]:
        tokens = (WORDS if self.drop_punctuation else WORDS_AND_MARKS).findall
        reduce = _reducer(Roots(self.roots))

        @cache
        def clean(token: str) -> str:
            if self.drop_stop_words and token.lower() in ENGLISH_STOP_WORDS:
                return ""
            return reduce(token.lower()).lower() if self.lower else reduce(token)

        cleaned = [" ".join(filter(None, map(clean, tokens(text)))) for text in texts]
        return np.array(cleaned, dtype=object)


def _reducer(roots: Roots) -> Callable[[str], str]:
    if roots == Roots.LEMMAS:
        import simplemma

        return partial(simplemma.lemmatize, lang="en")
    return snowballstemmer.stemmer("english").stemWord if roots == Roots.STEMS else str


class Embedder(Stateless):
    """Sentence embeddings from the shipped encoder."""

    def transform(self, texts: Sequence[str]) -> NDArray[np.float32]:
        from reqcore.extract.classifier import scoring

        return scoring.embed(list(texts))


class NoPhrasesError(Exception):
    """The texts are too short, or too much cleaned, to hold an n-gram of the length asked for."""


class PhraseCounter(CountVectorizer):  # type: ignore[misc]
    """Counts the n-grams of cleaned texts."""

    def fit_transform(self, raw_documents: Sequence[str], y: object = None) -> Any:
        try:
            return super().fit_transform(raw_documents)
        except ValueError as error:
            raise NoPhrasesError from error

    # skops writes each entry of a dict as a node of its own, which takes minutes for a vocabulary.
    def __getstate__(self) -> dict[str, Any]:
        state = dict(super().__getstate__())
        if "vocabulary_" in state:
            state["vocabulary_"] = "\n".join(self.get_feature_names_out())
        return state

    def __setstate__(self, state: dict[str, Any]) -> None:
        if "vocabulary_" in state:
            phrases = state["vocabulary_"].split("\n")
            state["vocabulary_"] = {phrase: column for column, phrase in enumerate(phrases)}
        super().__setstate__(state)
