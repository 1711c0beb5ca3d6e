"""Reads a linear SVM on a bag of words as one weight for each word, and applies it to a new message."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from explorer.data.reading.columns.words import split_into_words
from explorer.views.feature_fit import FeatureFit


class WordShare(NamedTuple):
    """What one word of a message adds to f."""

    word: str
    times: int
    weight: float

    @property
    def share(self) -> float:
        return self.times * self.weight


class Reading(NamedTuple):
    """How the SVM arrives at f for one message."""

    shares: list[WordShare]  # the largest in size first
    unknown_words: list[str]
    f: float


@dataclass(frozen=True)
class WordWeights:
    """The classifier f = Σ (weight of a word) · (its count) + offset."""

    by_word: dict[str, float]
    offset: float  # b, together with the part of any other feature, which is held at its mean

    @classmethod
    def from_fit(cls, fit: FeatureFit) -> Self:
        """Take the words of the table's first column of text."""
        w, b = fit.weights_and_offset(fit.model.machine)
        text_column = next(iter(fit.table.words.values())).column
        words = {index: word.word for index, word in fit.table.words.items() if word.column == text_column}
        is_other = ~np.isin(np.arange(len(w)), list(words))
        other_means = fit.training_rows.values[:, is_other].mean(axis=0)
        by_word = {word: float(w[index]) for index, word in words.items()}
        return cls(by_word, b + float(w[is_other] @ other_means))

    def strongest(self, count: int) -> dict[str, float]:
        """Return up to `count` words of each sign, with their weights, from the most negative one up."""
        ascending = sorted(self.by_word.items(), key=lambda item: item[1])
        negative = [(word, weight) for word, weight in ascending[:count] if weight < 0]
        positive = [(word, weight) for word, weight in ascending[-count:] if weight > 0]
        return dict(negative + positive)

    def read(self, message: str) -> Reading:
        counts = Counter(split_into_words(message))
        shares = [
            WordShare(word, times, self.by_word[word])
            for word, times in counts.items()
            if word in self.by_word
        ]
        shares.sort(key=lambda entry: -abs(entry.share))
        unknown_words = [word for word in counts if word not in self.by_word]
        return Reading(shares, unknown_words, f=self.offset + sum(entry.share for entry in shares))
