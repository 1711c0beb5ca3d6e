"""Splits texts into words and counts them, which turns each text into a "bag of words".

The words are those of scikit-learn's `CountVectorizer`: runs of two or more letters or digits, in lower case.
"""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from core.arrays import Floats

MAX_WORDS = 2000  # in the vocabulary of one column

_WORD = re.compile(r"\w\w+")
_MAX_COUNTS = 3_000_000  # Rows times words. A long table gets a smaller vocabulary, so that it stays quick.
_MIN_WORDS = 100  # However long the table is, the vocabulary is cut no further.
_SAMPLED_TEXTS = 200
_MIN_WORDS_IN_A_SENTENCE = 3


def split_into_words(text: str) -> list[str]:
    """Return the text's words in their order. A letter with an accent is the same however it is encoded."""
    return _WORD.findall(unicodedata.normalize("NFC", text).lower())


def are_sentences(texts: Sequence[str]) -> bool:
    """Tell whether most of the texts have several words, unlike codes, dates and most names."""
    stride = len(texts) // _SAMPLED_TEXTS + 1
    word_counts = [sum(map(_has_a_letter, text.split())) for text in texts[::stride]]
    return bool(np.median(word_counts) >= _MIN_WORDS_IN_A_SENTENCE)


def _has_a_letter(text: str) -> bool:
    return any(map(str.isalpha, text))


class WordCounts:
    """How often each word occurs in each of some texts."""

    def __init__(self, texts: Sequence[str]) -> None:
        self._text_count = len(texts)
        self._occurrences: dict[str, list[int]] = defaultdict(list)  # a text's index for each occurrence
        for index, text in enumerate(texts):
            for word in split_into_words(text):
                self._occurrences[word].append(index)

    @property
    def distinct_count(self) -> int:
        return len(self._occurrences)

    def vocabulary(self) -> list[str]:
        """Return the words in alphabetical order. Of too many, those that are in the most texts are kept."""
        size = min(max(_MAX_COUNTS // self._text_count, _MIN_WORDS), MAX_WORDS)
        text_counts = Counter(
            {word: len(set(indices)) for word, indices in sorted(self._occurrences.items())}
        )
        return sorted(word for word, _ in text_counts.most_common(size))

    def counts(self, word: str) -> Floats:
        """Return the number of times that each text has the word."""
        indices = np.array(self._occurrences.get(word, ()), np.intp)
        return np.bincount(indices, minlength=self._text_count).astype(np.float64)
