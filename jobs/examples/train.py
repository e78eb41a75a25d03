"""Trains a small network to tell who wins Nim: python3 train.py TRAIN.parquet TEST.parquet ANSWERS.csv"""

import sys

import numpy
import pandas
from sklearn.neural_network import MLPClassifier

BITS = 8


def features(rows: pandas.DataFrame) -> numpy.ndarray:
    """The binary digits of each pile."""
    piles = numpy.stack(rows["piles"])
    return (piles[:, :, None] >> numpy.arange(BITS) & 1).reshape(len(rows), -1)


train, test = (pandas.read_parquet(path) for path in sys.argv[1:3])
train = train[train["split"] == "train"]
model = MLPClassifier((128, 32), max_iter=40, tol=1, n_iter_no_change=30, random_state=0)
model.fit(features(train), train["winner"] == "first")
test["p_first"] = model.predict_proba(features(test))[:, 1]
test[["id", "p_first"]].to_csv(sys.argv[3], index=False)
