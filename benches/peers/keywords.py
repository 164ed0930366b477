"""Hyperscan, on the expressions of a word list: `keywords.py TABLE LIST`. It only finds which are in each comment.

The lists hold regular expressions, which pyahocorasick and flashtext can't take.
"""

import json
import sys
import time
from pathlib import Path
from typing import Any

import hyperscan
import polars
import yaml


def main(path: str, word_list: str) -> None:
    comments = [comment.encode() for comment in polars.read_csv(path)["comment"]]
    words = yaml.safe_load(Path(word_list).read_text(encoding="utf-8"))
    entries = [*words["categories"].values(), *words["tones"].values(), words["negations"], words["contrasts"]]
    database: Any = hyperscan.Database()
    database.compile(
        expressions=[rf"\b(?:{'|'.join(lines)})\b".encode() for lines in entries],
        ids=list(range(len(entries))),
        flags=hyperscan.HS_FLAG_CASELESS | hyperscan.HS_FLAG_SINGLEMATCH,
    )

    def note(entry: int, _start: int, _end: int, _flags: int, found: list[int]) -> None:
        found.append(entry)

    start = time.process_time()
    results: list[list[int]] = [[] for _ in comments]
    for comment, found in zip(comments, results):
        database.scan(comment, note, context=found)
    assert any(results)
    print(json.dumps({"rows": len(results), "cpu": time.process_time() - start}))


if __name__ == "__main__":
    main(*sys.argv[1:])
