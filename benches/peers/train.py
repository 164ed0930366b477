"""scikit-learn's word and character TF-IDF with one learner. Prints its seconds of CPU, without imports, and its F1."""

import csv
import json
import sys
import time

from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score
from sklearn.multiclass import OneVsRestClassifier
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline, make_union
from sklearn.preprocessing import MultiLabelBinarizer
from sklearn.svm import LinearSVC


def read(path: str) -> tuple[list[str], list[list[str]]]:
    with open(path, encoding="utf-8", newline="") as file:
        rows = [row for row in csv.DictReader(file) if row["comment"].strip() and row["labels"]]
    return [row["comment"] for row in rows], [row["labels"].split("|") for row in rows]


name, strength = sys.argv[1], float(sys.argv[2])
(texts, labels), (new, truth) = read(sys.argv[3]), read(sys.argv[4])
learners = {
    "svm": LinearSVC(C=strength),
    "logistic": LogisticRegression(C=strength, solver="liblinear"),
    "bayes": MultinomialNB(alpha=1 / strength),
}
shared = {"sublinear_tf": True, "min_df": 2, "strip_accents": "unicode"}
features = make_union(
    TfidfVectorizer(ngram_range=(1, 2), token_pattern=r"\w+", **shared),
    TfidfVectorizer(analyzer="char_wb", ngram_range=(3, 5), **shared),
)
model, classes = make_pipeline(features, OneVsRestClassifier(learners[name])), MultiLabelBinarizer()

start = time.process_time()
model.fit(texts, classes.fit_transform(labels))
trained = time.process_time()
scores = model.decision_function(new) if name == "svm" else model.predict_proba(new) - 0.5
given = (scores > 0) | (scores == scores.max(axis=1, keepdims=True))
predicted = time.process_time()
f1 = f1_score(classes.transform(truth), given, average="micro")
print(json.dumps({"training": {"cpu": trained - start}, "prediction": {"cpu": predicted - trained}, "f1": f1}))
