"""Trains the sentence classifier. Run it with `make classifier`.

It is a logistic regression over word features and the sum of the words' embeddings. The embeddings let it
judge a word that no training sentence has, and they are folded into one weight for each word, so the bot
needs no embedding model.
"""

import re
from collections import Counter
from functools import partial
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

from bot.language import classifier
from bot.language.classifier import Label, features, tokens
from training.labels import labelled

HERE = Path(__file__).parent
EMBEDDINGS = "Xenova/all-MiniLM-L6-v2"
DIMENSIONS = 128
# These two were chosen by leaving out one file of training sentences at a time.
EMBEDDING_WEIGHT = 1.5
INVERSE_PENALTY = 5.0
USES_OF_A_KNOWN_WORD = 4
BATCH = 256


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


def train() -> None:
    rows = [row for path in sorted((HERE / "sentences").glob("*.tsv")) for row in labelled(path)]
    tokenizer = Tokenizer.from_file(hf_hub_download(EMBEDDINGS, "tokenizer.json"))
    common = {word for word in tokenizer.get_vocab() if re.fullmatch("[a-z]{2,}", word)}
    # The reader turns a teammate's name at the start of a sentence into a mention.
    named = (
        f"@{text}" if label is Label.ACTION and text[0].isupper() and tokens(text)[0] not in common else text
        for label, text in rows
    )
    sentences = [tokens(text) for text in named]
    uses = Counter(word for sentence in sentences for word in set(sentence) if word.isalpha())
    vocabulary = common | {word for word, count in uses.items() if count >= USES_OF_A_KNOWN_WORD}
    words = sorted(vocabulary)
    vectors = embedded(words, tokenizer)

    counter = CountVectorizer(analyzer=partial(features, vocabulary=vocabulary), min_df=2)
    present = CountVectorizer(analyzer=set, vocabulary=words).fit_transform(sentences)
    scale = sparse.diags([1 / sqrt(max(1, len(sentence))) for sentence in sentences])
    inputs = scale @ sparse.hstack([counter.fit_transform(sentences), present @ vectors]).tocsr()
    model = LogisticRegression(C=INVERSE_PENALTY, max_iter=500).fit(inputs, [str(label) for label, _ in rows])
    assert list(model.classes_) == list(Label)

    weights = dict(zip(words, vectors @ model.coef_[:, -DIMENSIONS:].T, strict=True))
    for name, row in zip(counter.get_feature_names_out(), model.coef_[:, :-DIMENSIONS].T, strict=True):
        weights[name] = weights.get(name, 0) + row
    table = np.array(list(weights.values()))
    step = np.abs(table).max() / 127
    np.savez_compressed(
        Path(classifier.__file__).with_name(classifier.WEIGHTS),
        features=np.frombuffer("\n".join(weights).encode(), np.uint8),
        weights=np.round(table / step).astype(np.int8),
        step=np.float32(step),
        biases=model.intercept_.astype(np.float32),
    )


if __name__ == "__main__":
    train()
