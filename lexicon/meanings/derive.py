"""Rebuilds words.txt and vectors.bin from the sentence encoder. Needs sentence-transformers."""

import json
import re
import unicodedata
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from sentence_transformers import SentenceTransformer

MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
REVISION = "e8f8c211226b894fcb81acc59f3b34ba3efd5f42"
HERE = Path(__file__).resolve().parent
CHINESE_WORDS = 6000
# As in src/learn/model/meanings.rs.
DIMENSIONS = 128
LEVELS = 32


def plain(word: str) -> str:
    """Without accents or ligatures."""
    letters = unicodedata.normalize("NFD", word.replace("œ", "oe").replace("æ", "ae"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def dictionary(language: str) -> set[str]:
    """The pseudonymiser's words, in which `soin{,s}` stands for two."""
    lines = (HERE.parent / f"names/derived/{language}.txt").read_text("utf-8").split()
    parts = (line.rstrip("}").partition("{") for line in lines)
    return {plain(stem + ending) for stem, _, endings in parts for ending in endings.split(",")}


def spellings(model: SentenceTransformer) -> dict[str, str]:
    """The usual spelling of each plain word: those of training/, and those common enough to be one token."""
    pieces = json.loads(model.tokenizer.backend_tokenizer.to_str())["model"]["vocab"]
    tokens = [piece for piece, _ in sorted(pieces, key=lambda entry: -entry[1])]
    examples = " ".join(path.read_text("utf-8") for path in (HERE.parents[1] / "training").glob("*.txt"))
    written = re.findall(r"[^\W\d_]+", re.sub(r"\{.*?\}", " ", examples.lower()))
    words, counts = np.unique(written, return_counts=True)
    known = dictionary("english") | dictionary("french")
    used = [str(words[at]) for at in np.argsort(-counts, kind="stable") if counts[at] > 1 or plain(words[at]) in known]
    common = [token[1:] for token in tokens if token[0] == "▁" and len(token) > 3 and plain(token[1:]) in known]
    chinese = [token for token in tokens if re.fullmatch(r"[\u4e00-\u9fff]+", token) and is_simplified(token)]
    return {plain(word): word for word in reversed(used + common + chinese[:CHINESE_WORDS])}


def is_simplified(word: str) -> bool:
    return word.encode("gb2312", "ignore").decode("gb2312") == word


def shortened(vectors: NDArray[np.float32]) -> bytes:
    """The first principal components, a byte for each, scaled so that a usual vector is LEVELS long."""
    centred = vectors - vectors.mean(axis=0)
    axes = np.linalg.eigh(centred.T @ centred).eigenvectors[:, ::-1]
    short = (centred @ axes)[:, :DIMENSIONS]
    return bytes(np.round(short / np.sqrt((short**2).sum(axis=1).mean()) * LEVELS).astype(np.int8).tobytes())


def main() -> None:
    model = SentenceTransformer(MODEL, revision=REVISION, device="cpu")
    words = dict(sorted(spellings(model).items()))
    (HERE / "words.txt").write_text("".join(word + "\n" for word in words), "utf-8")
    (HERE / "vectors.bin").write_bytes(shortened(model.encode(list(words.values()), batch_size=256)))


if __name__ == "__main__":
    main()
