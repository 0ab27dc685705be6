"""Means over resampled genes."""

import numpy as np


def subsample_means(values: np.ndarray, population: int, draws: int, share: float, seed: int) -> np.ndarray:
    """The paper's bootstrap: each draw takes a `share` of all genes, without replacement.

    `values` has a row for each gene with noise, which alone count. Draws that hold none are left out.
    """
    random = np.random.default_rng([seed, 1])
    noisy = len(values)
    sizes = random.hypergeometric(noisy, population - noisy, max(1, round(share * population)), draws)
    means = [values[random.choice(noisy, size, replace=False)].mean(axis=0) for size in sizes if size]
    return np.array(means).reshape(len(means), *values.shape[1:])


def resampled_sums(values: np.ndarray, draws: int, seed: int) -> np.ndarray:
    """Column sums over each of `draws` samples of the rows, taken with replacement."""
    random = np.random.default_rng([seed, 2])
    rows = len(values)
    counts = (np.bincount(random.integers(rows, size=rows), minlength=rows) for _ in range(draws))
    # einsum, unlike BLAS, adds in the same order at any number of threads.
    return np.array([np.einsum("g,g...->...", count.astype(float), values) for count in counts])


def interval(samples: np.ndarray) -> np.ndarray:
    """The central 95% of the samples: its low end, then its high end."""
    return np.percentile(samples, [2.5, 97.5], axis=0)
