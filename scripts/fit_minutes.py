"""Fit the weights of `grader.estimate_minutes` to players' times, and cross-validate them.

The file is tab-separated, with the columns `puzzle` and `mean_seconds`.
"""

import argparse
from pathlib import Path

import numpy as np
import pandas as pd

from factory.engine.classic.solver import solve_all
from factory.grading.grader import WEIGHTS, Numbers, features
from factory.grading.ladder import Climb
from factory.puzzle.stack import Puzzles, to_digits

FOLDS, SHUFFLES = 10, 20


def fit(inputs: Numbers, targets: Numbers) -> Numbers:
    return np.linalg.lstsq(inputs, targets)[0].astype(np.float64)


def held_out_predictions(inputs: Numbers, targets: Numbers, seed: int) -> Numbers:
    """Each puzzle's prediction by a fit to the folds that it is not in."""
    folds = np.random.default_rng(seed).permutation(len(targets)) % FOLDS
    predictions = np.empty(len(targets))
    for fold in range(FOLDS):
        held = folds == fold
        predictions[held] = inputs[held] @ fit(inputs[~held], targets[~held])
    return predictions


def rank_correlation(one: Numbers, other: Numbers) -> float:
    return pd.Series(one).rank().corr(pd.Series(other).rank())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("times", type=Path)
    table = pd.read_csv(parser.parse_args().times, sep="\t", dtype={"puzzle": str})
    puzzles = to_digits(table["puzzle"].tolist())
    solved = solve_all(puzzles)
    if (solved.counts != 1).any():
        parser.error("every puzzle must have exactly one solution")
    paths = Climb(Puzzles.with_clues(puzzles), solved.first).by_steps()
    rounds = Climb(Puzzles.with_clues(puzzles), solved.first).by_rounds()
    inputs = features(paths["rating"], rounds["scanned"])
    targets = np.log(table["mean_seconds"].to_numpy() / 60)

    print(f"{len(table)} puzzles, {(paths['rating'] > 2.3).sum()} of them rated above 2.3")
    print(f"weights: {fit(inputs, targets).round(3).tolist()} (in use: {WEIGHTS.tolist()})")
    print("rank correlation with time:")
    blanks = (puzzles == 0).sum(axis=1)
    for name, values in ("blanks", blanks), ("rating", paths["rating"]), ("depth", rounds["steps"]):
        print(f"  {name:9}{rank_correlation(values, targets):.3f}")
    predictions = [held_out_predictions(inputs, targets, seed) for seed in range(SHUFFLES)]
    scores = [rank_correlation(predicted, targets) for predicted in predictions]
    print(
        f"  minutes  {np.mean(scores):.3f} in {FOLDS}-fold cross-validation"
        f" ({min(scores):.3f} to {max(scores):.3f} over {SHUFFLES} shuffles)"
    )
    middle, most = np.exp(np.quantile(np.abs(np.array(predictions) - targets), [0.5, 0.9]))
    print(f"held-out estimates: half within a factor of {middle:.2f}, 90% within {most:.2f}")


if __name__ == "__main__":
    main()
