"""The search gives the same ten vectors as FAISS's flat index, in the same order.

Usage: same_as_faiss.py TOP_TEN, the program built from top_ten.c.
"""

import json
import subprocess
import sys

import faiss
import numpy as np

SEED, SIZE, SCREENS, KNOWN, QUERIES, TOP = 4, 1280, 40, 2000, 200, 10
# FAISS adds in single precision, in an order that depends on the processor.
ROUNDING = 1e-6


def near_screens(dice, screens, count):
    """Unit vectors in tight clusters, as the pictures of a few screens are."""
    vectors = screens[dice.integers(SCREENS, size=count)] + dice.normal(0, 0.5, (count, SIZE))
    return (vectors / np.linalg.norm(vectors, axis=1, keepdims=True)).astype(np.float32)


def as_embeddings(vectors):
    return [{"space": "test", "version": 1, "layout": 0, "values": v} for v in vectors.tolist()]


def main(program):
    dice = np.random.default_rng(SEED)
    screens = dice.normal(size=(SCREENS, SIZE))
    known, queries = near_screens(dice, screens, KNOWN), near_screens(dice, screens, 2 * QUERIES)
    exact = np.sort(queries.astype(np.float64) @ known.astype(np.float64).T)[:, -TOP - 1 :]
    queries = queries[np.diff(exact).min(axis=1) > ROUNDING][:QUERIES]

    index = faiss.IndexFlatIP(SIZE)
    index.add(known)
    theirs = index.search(queries, TOP)[1].tolist()
    request = json.dumps({"known": as_embeddings(known), "queries": as_embeddings(queries)})
    answer = subprocess.run([program], input=request, text=True, stdout=subprocess.PIPE, check=True)
    ours = [[int(word) for word in line.split()] for line in answer.stdout.splitlines()]

    same = sum(a == b for a, b in zip(ours, theirs, strict=True))
    print(f"{same} of {QUERIES} queries have FAISS's top ten")
    return 0 if same == QUERIES else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
