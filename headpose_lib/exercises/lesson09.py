"""Exercises of lesson 09, beyond the papers."""

import numpy as np

from .checking import Question, Task


def _ridge(kernel: np.ndarray, targets: np.ndarray, alpha: float) -> np.ndarray:
    return np.linalg.solve(kernel + alpha * np.eye(len(kernel)), targets)


_rng = np.random.default_rng(9)
_root = _rng.random((5, 5))
ridge = Task(
    answer=_ridge,
    cases=[
        (np.array([[1.0, 0.5], [0.5, 1.0]]), np.eye(2), 0.5),
        (_root @ _root.T, _rng.random((5, 3)), 0.1),
    ],
    mistakes={
        "`kernel + alpha` adds α to every entry. It belongs on the diagonal only.": (
            lambda kernel, targets, alpha: np.linalg.solve(kernel + alpha, targets)
        ),
        "The penalty α is missing.": lambda kernel, targets, alpha: _ridge(kernel, targets, 0),
        "That multiplies by the matrix. You need to solve for A.": (
            lambda kernel, targets, alpha: (kernel + alpha * np.eye(len(kernel))) @ targets
        ),
    },
    hints=[
        "`np.eye(len(kernel))` is the identity matrix I.",
        "`np.linalg.solve(M, targets)` returns the A for which `M @ A` equals `targets`.",
    ],
    explanation="One factorisation of the matrix serves every column, so 93 poses cost little "
    "more than one.",
)

mirrored = Question(
    answer=[-30, 15],
    mistakes={
        "A mirror swaps left and right, so the nose now points the other way.": [30, 15],
        "A mirror does not swap up and down.": [-30, -15],
        "It is the other angle that changes: a mirror swaps left and right.": [30, -15],
    },
    hints=[
        "Which of left-and-right and up-and-down does a mirror swap?",
        "Yaw changes its sign, and pitch stays.",
    ],
    explanation="Mirroring negates yaw, so every picture is two examples.",
)


def _best_match(output: np.ndarray, ideals: np.ndarray) -> int:
    lengths = np.linalg.norm(ideals, axis=1)
    return int(np.argmax(ideals @ output / lengths))


best_match = Task(
    answer=_best_match,
    cases=[
        (np.array([0.42, 0.4, 0.18]), np.array([[0.8, 0.2, 0], [0.25, 0.5, 0.25], [0, 0.2, 0.8]])),
        *((_rng.random(6) / 9, _rng.dirichlet(np.ones(6), 6)) for _ in range(12)),
    ],
    mistakes={
        "That is the highest point of the output. Compare whole distributions.": (
            lambda output, ideals: output.argmax()
        ),
        "A bare dot product favours sharp ideals. Divide by each ideal's length.": (
            lambda output, ideals: (ideals @ output).argmax()
        ),
        "Each *row* is one ideal, so take the lengths along `axis=1`.": (
            lambda output, ideals: (ideals @ output / np.linalg.norm(ideals, axis=0)).argmax()
        ),
        "Those are the matches. Return the index of the largest.": (
            lambda output, ideals: ideals @ output / np.linalg.norm(ideals, axis=1)
        ),
        "That is the nearest ideal. A faint output is nearest to the flattest ones.": (
            lambda output, ideals: ((ideals - output) ** 2).sum(axis=1).argmin()
        ),
    },
    hints=[
        "`ideals @ output` gives all the dot products at once.",
        "Divide them by `np.linalg.norm(ideals, axis=1)`, and take `argmax`.",
    ],
    explanation="Every value has a say, so noise on one of them hardly moves the estimate.",
)

new_person = Question(
    answer="unseen",
    mistakes={
        "That test has other pictures of each test person in its training set. None of you.": "same"
    },
    hints=[
        "Were any pictures of you in the training set?",
        "Choose the test in which the tested person is a stranger to the model, as you are.",
    ],
    explanation="You are a stranger to the model, and your camera is too. So expect the "
    "unseen-people error at best.",
)
