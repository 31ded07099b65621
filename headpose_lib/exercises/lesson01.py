"""Exercises of lesson 01, gradients and kernels."""

import ast
from fractions import Fraction

import numpy as np

from .checking import Question, Task

_rng = np.random.default_rng(1)


def _slide(row: np.ndarray, kernel: np.ndarray) -> np.ndarray:
    places = len(row) - len(kernel) + 1
    return np.array([row[i : i + len(kernel)] @ kernel for i in range(places)])


def _row_and_kernel(whole_numbers: bool) -> tuple[np.ndarray, np.ndarray]:
    length = _rng.integers(2, 8)
    row, kernel = _rng.integers(10, size=length + _rng.integers(9)), _rng.integers(-8, 9, length)
    return (row, kernel) if whole_numbers else ((row - 3) / 10, kernel / 4)


slide = Task(
    answer=_slide,
    cases=[
        (np.array([3, 1, 4]), np.array([1, 2])),
        (np.array([3, 1, 4, 1]), np.array([2])),
        (np.array([3, 1, 4]), np.array([1, 2, 5])),
        (np.array([3, 1, 4, 1]), np.array([-1, 1])),
        (np.array([1, 1, 2, 5, 5, 4]), np.array([-1, 0, 1])),
        (np.array([10, 12, 14, 16, 18, 18]), np.array([1, 0, -2, 0, 1])),
        (_rng.random(48).round(2), np.array([1.0, -8, 0, 8, -1])),
        *(_row_and_kernel(whole_numbers) for whole_numbers in [True, False] * 18),
    ],
    mistakes={
        "A minus sign undoes the flip of `np.convolve` only for kernels like `[-1, 0, 1]`.": (
            lambda row, kernel: -np.convolve(row, kernel, "valid")
        ),
        "The kernel is back to front. `np.convolve` flips it, and we do not.": (
            lambda row, kernel: np.convolve(row, kernel, "valid")
        ),
        "The last place is missing. There are `len(row) - len(kernel) + 1` places.": (
            lambda row, kernel: _slide(row, kernel)[:-1]
        ),
        "Leave out the border: use only places where the whole kernel fits.": (
            lambda row, kernel: np.correlate(row, kernel, "same")
        ),
        "Those are the products. Add them up, to get one number for each place.": (
            lambda row, kernel: np.lib.stride_tricks.sliding_window_view(row, len(kernel)) * kernel
        ),
    },
    hints=[
        "At place `i` the kernel covers `row[i : i + len(kernel)]`.",
        "Multiply that slice by the kernel and add up, for `i` from 0 to `len(row) - len(kernel)`.",
    ],
    explanation="Each result is a dot product of the kernel with the pixels under it.",
)

one_gradient = Question(
    answer=[5, -53.1],
    mistakes={
        "Check the signs: dx is right minus left, and dy is below minus above.": [5, 53.1],
        "That is the full angle. Directions run from −90° to 90°, so take off 180°.": [5, 126.9],
        "The ratio is upside down: it is dy / dx.": [5, -36.9],
        "That is in radians. Convert it with `np.degrees`.": [5, -0.93],
        "The kernel does not halve the differences.": [2.5, -53.1],
    },
    hints=[
        "First find dx, right minus left, and dy, below minus above.",
        "They are −3 and 4. Now use `np.hypot(dx, dy)` and `np.degrees(np.arctan(dy / dx))`.",
    ],
    explanation="dx = −3 and dy = 4. The arrow points down and to the left, which is the same "
    "direction as up and to the right: anticlockwise from level, so negative.",
    tolerance=0.05,
    also_right=[[5, -53]],
)

on_a_ramp = Question(
    answer=[4, 0],
    mistakes={
        "The slope is 2, but `central` compares pixels that are two apart.": [2, 0],
        "`central` is right minus left, so a rising ramp gives a positive answer.": [-4, 0],
        "`second` adds its two end pixels: both of their weights are +1.": [4, 8],
    },
    hints=[
        "Centre each kernel on the 14, multiply and add up.",
        "`central` gives 16 − 12, and `second` gives 10 − 2 × 14 + 18.",
    ],
    explanation="On a straight ramp a pixel is the mean of its neighbours, so `second` gives 0 "
    "however steep the ramp is.",
)


def _equalise(values: np.ndarray) -> np.ndarray:
    return np.array([np.mean(values <= value) for value in values])


equalise = Task(
    answer=_equalise,
    cases=[
        (np.array([0.9, 0.2, 0.1, 0.2]),),
        (np.array([0.7, 0.2, 0.4]),),
        (np.array([0.5]),),
        (np.array([0.3, 0.3, 0.3]),),
        (np.array([1.0, 0.0, 0.0, 1.0, 0.5]),),
        (np.array([0.52, 0.5, 0.51, 0.53]),),
        *((_rng.integers(11, size=n) / 10,) for n in range(4, 40, 2)),
        *((_rng.integers(101, size=n) / 100,) for n in range(4, 40, 2)),
    ],
    mistakes={
        "A pixel is at most as bright as itself: compare with `<=`.": (
            lambda values: (values < values[:, None]).mean(axis=1)
        ),
        "Those are counts. Divide by the number of pixels.": (
            lambda values: _equalise(values) * len(values)
        ),
        "That only stretches the range. Use each pixel's place in the order.": (
            lambda values: (values - values.min()) / np.ptp(values)
        ),
        "Equal pixels must stay equal, but sorting gives them different ranks.": (
            lambda values: (values.argsort().argsort() + 1) / len(values)
        ),
    },
    hints=[
        "For one `value`, `values <= value` marks the pixels that are at most as bright.",
        "The mean of those marks is the share. Do that for each value in turn.",
    ],
    explanation="The library gets the same result faster: it counts the pixels at each of 256 "
    "levels, and takes a running sum.",
)


def _combine(kernel1: np.ndarray, kernel2: np.ndarray) -> np.ndarray:
    both = np.zeros(len(kernel1) + len(kernel2) - 1)
    for shift, weight in enumerate(kernel2):
        both[shift : shift + len(kernel1)] += weight * kernel1
    return both


combine = Task(
    answer=_combine,
    cases=[
        (np.array([1, 2]), np.array([3, 5])),
        (np.array([1, 2, 4]), np.array([3])),
        (np.array([-1, 0, 1]), np.array([-1, 0, 1])),
        (np.array([-1, 1]), np.array([1, 2, 1])),
        (np.array([1, 2]), np.array([0.5, 0.25, 0.25])),
        *(_row_and_kernel(whole_numbers) for whole_numbers in [True, False] * 15),
    ],
    mistakes={
        "That correlates the two. But `kernel1[i] * kernel2[j]` belongs at place `i + j`.": (
            lambda kernel1, kernel2: np.correlate(kernel1, kernel2, "full")
        ),
        "The kernel is back to front. Its first weight is `kernel1[0] * kernel2[0]`.": (
            lambda kernel1, kernel2: _combine(kernel1, kernel2)[::-1]
        ),
        "The ends are missing. The kernel has `len(kernel1) + len(kernel2) - 1` weights.": (
            lambda kernel1, kernel2: np.convolve(kernel1, kernel2, "same")
        ),
        "Those are the right products. Now add up the ones that fall on the same pixel.": np.outer,
    },
    hints=[
        "Try `[a, b]` and then `[c, d]` on three pixels, on paper. What multiplies each pixel?",
        "`kernel2[j]` takes the result from `j` places on, so it adds a copy of `kernel1`, times "
        "`kernel2[j]` and shifted by `j`. Add those copies into an array of zeros.",
    ],
    explanation="This is the convolution of the two kernels, `np.convolve(kernel1, kernel2)`, and "
    "either order gives the same. That tidy rule is why mathematicians flip the kernel.",
)

quiz1 = Question(
    answer="c",
    mistakes={
        "That needs just one of dx and dy to change sign. Convolution flips both kernels.": "a",
        "Flipping reverses a kernel. It does not stand it on end, so dx is still across.": "b",
    },
    hints=[
        "What did convolution do to the result on the step in section 1?",
        "Both dx and dy change sign. What becomes of dy / dx?",
    ],
    explanation="The arrow is reversed, and directions from −90° to 90° do not tell an arrow from "
    "its opposite.",
)

quiz2 = Question(
    answer="a",
    mistakes={
        "Such weights ignore brightness that is added. This lamp multiplies.": "b",
        "Both dx and dy double. What does that do to their ratio?": "c",
    },
    hints=[
        "Neighbours of 2 and 5 become 4 and 10. What becomes of their difference?",
        "Put 2 dx and 2 dy into the formulas of section 2.",
    ],
    explanation="The magnitude doubles, and dy / dx stays. Lesson 02 removes that factor too.",
)

quiz3 = Question(
    answer="b",
    mistakes={
        "Less noise does come out. But what happens to the face's edges?": "a",
        "The edges do come out weaker. But what happens to the noise?": "c",
    },
    hints=[
        "The same weights multiply the face and its noise.",
        "Put weights a tenth as large into the formula of section 4.",
    ],
    explanation="Both shrink tenfold. Only a kernel's shape matters, such as how many pixels it "
    "averages.",
)


def _numbers(node: ast.expr) -> Fraction | np.ndarray:
    """Typed numbers, fractions and lists of them. No other code is run."""
    match node:
        case ast.List() | ast.Tuple():
            return np.array([_numbers(entry) for entry in node.elts])
        case ast.BinOp(op=ast.Div()):
            return np.asarray(_numbers(node.left)) / _numbers(node.right)
        case ast.UnaryOp(op=ast.USub()):
            return -_numbers(node.operand)
    return Fraction(ast.literal_eval(node))


def read_kernel(typed: str) -> np.ndarray:
    """The weights that a student typed, scaled so that their sizes add up to 1."""
    try:
        tree = ast.parse(typed.strip().replace("−", "-"), mode="eval")
        weights = np.array(_numbers(tree.body), dtype=float)
    except ZeroDivisionError:
        raise ValueError("A weight is divided by zero.") from None
    except (SyntaxError, ValueError, TypeError, OverflowError):
        raise ValueError(
            "Type numbers with commas, like [-1/2, 0, 1/2], or equal rows, like [[-1, 1], [-1, 1]]."
        ) from None
    if weights.ndim > 2 or not 0 < np.abs(weights).sum() < np.inf:
        raise ValueError("Type one row or one matrix of finite numbers, not all of them zero.")
    return weights / np.abs(weights).sum()
