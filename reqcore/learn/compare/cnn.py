"""A small convolutional network over words. It needs PyTorch, from the `cnn` extra."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin

VOCABULARY = 8_000
LONGEST_TEXT = 96  # words
PADDING, UNKNOWN = 0, 1
EMBEDDING = 48
WINDOW = 3
BATCH = 64
LEARNING_RATE = 3e-3
DROPOUT = 0.3


class ConvolutionalNetwork(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Embedding, convolution, max pooling and a dense layer, over cleaned texts.

    The weights are kept as numpy arrays, so that a saved model holds nothing of PyTorch's.
    """

    def __init__(self, filters: int = 96, epochs: int = 3, random_state: int = 0) -> None:
        self.filters = filters
        self.epochs = epochs
        self.random_state = random_state

    def fit(self, texts: Sequence[str], labels: NDArray[np.intp]) -> Self:
        import torch

        self.classes_, targets = np.unique(labels, return_inverse=True)
        counts = Counter(word for text in texts for word in text.split())
        self.words_ = np.array([word for word, _ in counts.most_common(VOCABULARY)], dtype=str)
        words, rng = self._encode(texts), np.random.default_rng(self.random_state)
        torch.manual_seed(self.random_state)
        network = self._network()
        optimiser = torch.optim.Adam(network.parameters(), lr=LEARNING_RATE)
        batches = _batches(words)
        for _ in range(self.epochs):
            for rows in (batches[at] for at in rng.permutation(len(batches))):
                optimiser.zero_grad()
                logits, wanted = _logits(network, words[rows]), torch.from_numpy(targets[rows])
                torch.nn.functional.cross_entropy(logits, wanted).backward()
                optimiser.step()
        self.weights_ = {name: value.numpy() for name, value in network.state_dict().items()}
        return self

    def predict_proba(self, texts: Sequence[str]) -> NDArray[np.float64]:
        import torch

        network, words = self._network().eval(), self._encode(texts)
        network.load_state_dict({name: torch.tensor(at) for name, at in self.weights_.items()})
        chances = np.empty((len(words), len(self.classes_)))
        with torch.no_grad():
            for rows in _batches(words):
                chances[rows] = _logits(network, words[rows]).softmax(dim=1).numpy()
        return chances

    def predict(self, texts: Sequence[str]) -> NDArray[np.intp]:
        return np.asarray(self.classes_[self.predict_proba(texts).argmax(axis=1)])

    def _encode(self, texts: Sequence[str]) -> NDArray[np.int64]:
        ids = {word: at for at, word in enumerate(self.words_.tolist(), UNKNOWN + 1)}
        encoded = np.full((len(texts), LONGEST_TEXT), PADDING, dtype=np.int64)
        for row, text in zip(encoded, texts, strict=True):
            known = [ids.get(word, UNKNOWN) for word in islice(text.split(), LONGEST_TEXT)]
            row[: len(known)] = known
        return encoded

    def _network(self) -> Any:
        from torch import nn

        embedding = nn.Embedding(len(self.words_) + 2, EMBEDDING, padding_idx=PADDING)
        embedding.weight.data *= 0.1  # rare words are seldom updated, and should not stay loud
        return nn.ModuleDict(
            {
                "embedding": embedding,
                "convolution": nn.Conv1d(EMBEDDING, self.filters, WINDOW, padding="same"),
                "dense": nn.Sequential(
                    nn.Dropout(DROPOUT), nn.Linear(self.filters, len(self.classes_))
                ),
            }
        )


def _batches(words: NDArray[np.int64]) -> list[NDArray[np.intp]]:
    """Rows of like length together, so that little of a batch is padding."""
    by_length = np.argsort(np.count_nonzero(words, axis=1), kind="stable")
    return np.array_split(by_length, -(-len(words) // BATCH))


def _logits(network: Any, words: NDArray[np.int64]) -> Any:
    import torch

    batch = torch.from_numpy(words[:, : max(1, np.count_nonzero(words, axis=1).max())])
    windows = network["convolution"](network["embedding"](batch).transpose(1, 2)).relu()
    # Masked, so that a text's result does not depend on the lengths of the others in its batch.
    return network["dense"]((windows * (batch != PADDING).unsqueeze(1)).amax(dim=2))
