"""Trains the classifiers of sentences and of questions. Run it with `make classifier`.

Each is a logistic regression over word features and the sum of the words' embeddings. The embeddings let it
judge a word that no example has, and they are folded into one weight for each word, so the bot needs no
embedding model.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import sqrt
from pathlib import Path

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray
from scipy import sparse
from sklearn.decomposition import PCA
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from tokenizers import Tokenizer

from bot.language import linear
from bot.language.asking import INTENTS, SUBJECTS, intent_features, intent_tokens, word_features
from bot.language.classifier import SENTENCES, Label, features, tokens
from training.labels import in_subject, labelled, unbracketed

EMBEDDINGS = "Xenova/all-MiniLM-L6-v2"
DIMENSIONS = 128
# These were chosen by leaving out one file of examples at a time.
EMBEDDING_WEIGHT = 1.5
INVERSE_PENALTY = {SENTENCES: 5.0, INTENTS: 60.0, SUBJECTS: 1.0}
USES_OF_A_KNOWN_WORD = 4
# The embedding model numbers its words from the commonest. In a question, a rarer one is part of the subject.
EVERYDAY_WORDS = 12_000
BATCH = 256


@dataclass(frozen=True)
class Example:
    """One labelled example, with the factor by which its features are scaled."""

    label: str
    features: set[str]
    scale: float = 1.0


def embedded(words: list[str], tokenizer: Tokenizer) -> NDArray[np.float64]:
    """A short vector for each word."""
    session = onnxruntime.InferenceSession(hf_hub_download(EMBEDDINGS, "onnx/model.onnx"))
    tokenizer.enable_padding()
    vectors = []
    for start in range(0, len(words), BATCH):
        encoded = tokenizer.encode_batch(words[start : start + BATCH])
        ids, mask = np.array([e.ids for e in encoded]), np.array([e.attention_mask for e in encoded])
        states = session.run(None, {"input_ids": ids, "attention_mask": mask, "token_type_ids": 0 * ids})[0]
        vectors.append((states * mask[..., None]).sum(axis=1))
    whole = np.vstack(vectors)
    whole /= np.linalg.norm(whole, axis=1, keepdims=True)
    return np.asarray(PCA(DIMENSIONS, random_state=0).fit_transform(whole) * EMBEDDING_WEIGHT)


def train(name: str, examples: Sequence[Example], vocabulary: set[str], tokenizer: Tokenizer) -> None:
    """Fits one model, and saves it where the bot finds it."""
    words = sorted(vocabulary)
    vectors, rows = embedded(words, tokenizer), [each.features for each in examples]
    counter = CountVectorizer(analyzer=set, min_df=2)
    present = CountVectorizer(analyzer=set, vocabulary=words).fit_transform(rows)
    scale = sparse.diags([each.scale for each in examples])
    inputs = scale @ sparse.hstack([counter.fit_transform(rows), present @ vectors]).tocsr()
    model = LogisticRegression(C=INVERSE_PENALTY[name], max_iter=500).fit(inputs, [e.label for e in examples])
    # With two labels, scikit-learn gives weights only for the second.
    unweighted = len(model.classes_) - len(model.coef_)
    coefficients = np.pad(model.coef_, ((unweighted, 0), (0, 0)))

    weights = dict(zip(words, vectors @ coefficients[:, -DIMENSIONS:].T, strict=True))
    for feature, row in zip(counter.get_feature_names_out(), coefficients[:, :-DIMENSIONS].T, strict=True):
        weights[feature] = weights.get(feature, 0) + row
    table = np.array(list(weights.values()))
    step = np.abs(table).max() / 127
    np.savez_compressed(
        Path(linear.__file__).with_name("weights") / f"{name}.npz",
        labels=model.classes_,
        features=np.frombuffer("\n".join(weights).encode(), np.uint8),
        weights=np.round(table / step).astype(np.int8),
        step=np.float32(step),
        biases=np.pad(model.intercept_, (unweighted, 0)).astype(np.float32),
    )


def english(tokenizer: Tokenizer, most: int | None = None) -> set[str]:
    """The whole words among the embedding model's first `most` tokens."""
    numbered = tokenizer.get_vocab()
    return {
        word for word in sorted(numbered, key=numbered.__getitem__)[:most] if re.fullmatch("[a-z]{2,}", word)
    }


def often_used(texts: Iterable[list[str]]) -> set[str]:
    uses = Counter(word for words in texts for word in set(words) if word.isalpha())
    return {word for word, count in uses.items() if count >= USES_OF_A_KNOWN_WORD}


def train_on_sentences(tokenizer: Tokenizer) -> None:
    common = english(tokenizer)
    rows = []
    for label, text in labelled("sentences/*.tsv"):
        # The reader turns a teammate's name at the start of a sentence into a mention.
        is_named = label == Label.ACTION and text[0].isupper() and tokens(text)[0] not in common
        rows.append((label, tokens("@" * is_named + text)))
    vocabulary = common | often_used(words for _, words in rows)
    examples = [Example(label, features(w, vocabulary), 1 / sqrt(len(w) or 1)) for label, w in rows]
    train(SENTENCES, examples, vocabulary, tokenizer)


def train_on_questions(tokenizer: Tokenizer) -> None:
    questions = labelled("questions/*.tsv")
    rows = [(label, intent_tokens(unbracketed(text))) for label, text in questions]
    vocabulary = english(tokenizer, EVERYDAY_WORDS) | often_used(words for _, words in rows)
    # Whether a message tells or asks is settled before its bare names are known to be people's.
    rows += (
        (label, intent_tokens(unbracketed(text).replace("@", ""))) for label, text in questions if "@" in text
    )
    examples = [Example(label, intent_features(w, vocabulary), 1 / sqrt(len(w) or 1)) for label, w in rows]
    train(INTENTS, examples, vocabulary, tokenizer)
    words = [
        Example("subject" if marked else "other", found)
        for _, text in questions
        for marked, found in zip(
            in_subject(text), word_features(unbracketed(text).split(), vocabulary), strict=True
        )
    ]
    train(SUBJECTS, words, vocabulary, tokenizer)


if __name__ == "__main__":
    embedding_tokenizer = Tokenizer.from_file(hf_hub_download(EMBEDDINGS, "tokenizer.json"))
    train_on_sentences(embedding_tokenizer)
    train_on_questions(embedding_tokenizer)
