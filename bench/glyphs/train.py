"""Trains the network of src/vision/glyph_network.c on what samples.c wrote, and prints its weights.

Usage: train.py SAMPLES... >src/vision/glyph_weights.inc
"""

import sys
import textwrap

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Bytes = NDArray[np.uint8]

WIDTHS = (346, 128, 64, 68)  # as in glyph_network.c, which does not compile if they differ
EPOCHS = 22
BATCH = 256
PEAK_RATE = 0.002
DECAY = 0.03
CHECKED = 30_000  # the first samples are not learned, and tell how well the others were
LARGEST_WEIGHT = 127


def forward(layers: list[Floats], grids: Floats) -> list[Floats]:
    """Each layer's input, then the classes' chances. A layer's last row is its bias."""
    values = [grids]
    for layer in layers[:-1]:
        values.append(np.maximum(values[-1] @ layer[:-1] + layer[-1], 0))
    scores = values[-1] @ layers[-1][:-1] + layers[-1][-1]
    odds = np.exp(np.maximum(scores - scores.max(axis=1, keepdims=True), -30))
    return [*values, odds / odds.sum(axis=1, keepdims=True)]


def grids_of(samples: Bytes) -> Floats:
    return samples[:, 1:].astype(np.float32) / np.float32(255)


def gradients(layers: list[Floats], samples: Bytes) -> list[Floats]:
    *inputs, fault = forward(layers, grids_of(samples))
    fault[np.arange(len(samples)), samples[:, 0]] -= 1
    slopes: list[Floats] = []
    for layer, values in zip(reversed(layers), reversed(inputs), strict=True):
        slopes.insert(0, np.vstack([values.T @ fault, fault.sum(axis=0)]))
        if layer is not layers[0]:
            fault = np.where(values > 0, fault @ layer[:-1].T, 0)
    return slopes


def train(samples: Bytes) -> list[Floats]:
    """AdamW, at a rate that rises briefly and falls to nothing."""
    random = np.random.default_rng(0)
    layers = [
        random.normal(0, (2 / inputs) ** 0.5, (inputs + 1, outputs)).astype(np.float32)
        for inputs, outputs in zip(WIDTHS, WIDTHS[1:], strict=False)
    ]
    means = [np.zeros_like(layer) for layer in layers]
    squares = [np.ones_like(layer) for layer in layers]
    batches = len(samples) // BATCH
    for epoch in range(EPOCHS):
        order = random.permutation(len(samples))[: batches * BATCH].reshape(batches, BATCH)
        for step, batch in enumerate(order):
            progress = (epoch + step / batches) / EPOCHS
            rate = PEAK_RATE * min(50 * progress, 1 - progress)
            slopes = gradients(layers, samples[batch])
            for layer, slope, mean, square in zip(layers, slopes, means, squares, strict=True):
                slope += 1e-6  # or a dead unit's means fall into denormal numbers, which are slow
                mean += 0.1 * (slope - mean)
                square += 0.01 * (slope * slope - square)
                layer -= rate * (mean / (np.sqrt(square) + 1e-3) + DECAY * layer)
    return layers


def main() -> None:
    samples = np.concatenate([np.fromfile(path, np.uint8) for path in sys.argv[1:]])
    samples = samples.reshape(-1, 1 + WIDTHS[0])
    layers = train(samples[CHECKED:])
    steps = [np.abs(layer).max() / LARGEST_WEIGHT for layer in layers]
    whole = [np.rint(layer / step) for layer, step in zip(layers, steps, strict=True)]

    rounded = [layer * step for layer, step in zip(whole, steps, strict=True)]
    guesses = forward(rounded, grids_of(samples[:CHECKED]))[-1].argmax(axis=1)
    right = np.mean(guesses == samples[:CHECKED, 0])
    print(f"{len(samples)} samples; {right:.2%} right of those not learned", file=sys.stderr)

    print("/* Written by bench/glyphs/train.py. */")
    print(f"static const float steps[] = {{ {', '.join(f'{step:.6f}F' for step in steps)} }};")
    print("static const gint8 weights[] = {")
    numbers = " ".join(f"{int(weight)}," for layer in whole for weight in layer.flat)
    print(textwrap.fill(numbers, 200, break_on_hyphens=False).replace(" ", ""))
    print("};")


if __name__ == "__main__":
    main()
