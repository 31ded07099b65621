"""What the report holds, in order. Captions describe methods; every result is computed."""

from collections.abc import Callable
from operator import attrgetter
from typing import NamedTuple

from ..experiments import Study, claims, paper_b, tables
from ..experiments.scores import Scores
from ..plots import reproduction_a as a
from ..plots import reproduction_b as b
from . import provenance
from .items import Figure, Table


class Section(NamedTuple):
    title: str
    text: str
    items: list[Figure | Table]


def _comparison(name: str, xlabel: str, caption: str) -> list[Figure | Table]:
    """A figure and a table of the `Study` experiment with this name."""
    scores: Callable[[Study], Scores] = attrgetter(name)
    return [
        Figure(f"a_{name}_figure", caption, lambda s: a.comparison(scores(s), xlabel)),
        Table(f"a_{name}", "The same as a table.", lambda s: scores(s).table()),
    ]


_VERDICTS = Section(
    "Verdicts",
    "A claim holds if every interval that its rule names is wholly above its bar, and fails if one "
    "is wholly below. Otherwise it cannot be told. Nor can it be told where the data does not "
    "support the experiment: rendered heads then stand in, and their verdict is marked as theirs.",
    [
        Table(
            "verdicts",
            "Every claim. The rules and the evidence follow the experiments.",
            lambda s: claims.summary(claims.judge_claims(s)),
        ),
        Table("data", "The data of each experiment.", provenance.data_sets),
    ],
)

_PAPER_A = Section(
    "Paper A: figures and tables",
    "An SVM names one of five yaws from three principal components. The paper's HOG uses "
    "equalising, the kernel [1, 0, -2, 0, 1] and the dominant direction; the kit's default uses "
    "[-1, 0, 1] and neither of the others. The paper also added mirrored and blurred pictures, "
    "which this run does not. Its text has no figures 3 and 4.",
    [
        Table("a_five_yaws", "Pixels against HOG on five yaws.", lambda s: s.five_yaws.table()),
        Table("a_harsh_light", "The same under harsh light.", lambda s: s.harsh_light.table()),
        Figure(
            "a_figure_1",
            "Figure 1. Cells and blocks.",
            lambda s: a.cells_and_blocks(s.material.five_yaws),
        ),
        Figure(
            "a_figure_2",
            "Figure 2. Gradients by the paper's kernel (top) and by the kit's default.",
            lambda s: a.gradient_maps(s.material.five_yaws),
        ),
        Figure(
            "a_figure_5",
            "Figure 5. Pictures behind (a) table 2 and (b) table 1, and (c) falling resolution.",
            lambda s: a.samples(s.material.harsh_light, s.material.sharp),
        ),
        Figure(
            "a_figure_6",
            "Figure 6. Yaws 45° and 90° in the space of three principal components.",
            lambda s: a.two_classes(s.material.harsh_light),
        ),
        Table(
            "a_table_1",
            "Table 1. Accuracy by compression ratio. Each side of a 240-pixel face is shrunk by "
            "that ratio, and then resized to 48. A face with fewer pixels is first enlarged.",
            lambda s: tables.beside_published(s.resolution, 1),
        ),
        Figure(
            "a_figure_7",
            "Figure 7. Table 1 as curves.",
            lambda s: a.beside_published(s.resolution, 1),
        ),
        Table(
            "a_table_1_jpeg",
            "Table 1, if the ratio is that of a JPEG file's size instead.",
            lambda s: tables.beside_published(s.jpeg, 1),
        ),
        Table(
            "a_table_2",
            "Table 2. Accuracy under changing light, by the number of pictures.",
            lambda s: tables.beside_published(s.sample_sizes, 2),
        ),
        Figure(
            "a_figure_8",
            "Figure 8. Table 2 as curves.",
            lambda s: a.beside_published(s.sample_sizes, 2),
        ),
    ],
)

_UNPRINTED = Section(
    "Paper A: comparisons that it does not print",
    "Each changes one setting of a recipe, and keeps the pictures and the folds.",
    [
        *_comparison("kernels", "kernel", 'Kernels. The paper prefers "second", [1, 0, -2, 0, 1].'),
        *_comparison("overlaps", "overlap of blocks (cells)", "Overlaps. The paper uses none."),
        *_comparison("norms", "norm", "Norms. The paper prefers L2."),
        *_comparison("light", "norm and light", "The same heads in even and in harsh light."),
        *_comparison(
            "roll",
            "directions and roll",
            "The dominant direction against plain directions. Training pictures are upright; "
            "rolled test pictures are turned by 20° one way or the other.",
        ),
        *_comparison("scale", "scale of the test faces", "Scale. Training faces have scale 1."),
        *_comparison("expression", "test faces", "Expression. Training faces are neutral."),
        *_comparison("components", "number of components", "Components. The paper keeps three."),
    ],
)

_PAPER_B = Section(
    "Paper B: figures and table",
    "A maximum-entropy model learns label distributions over a grid of poses. The discrete "
    "estimate is the likeliest grid pose. The continuous one is the top of a polynomial surface, "
    "with the paper's orders (4, 8) or, by default, those that AICc picks. Angles are in degrees.",
    [
        Figure("b_figure_1", "Figure 1. The method.", lambda _: b.flow_chart()),
        Figure(
            "b_figure_2",
            "Figure 2. One person across the poses.",
            lambda s: b.one_person(s.material.paper_grid),
        ),
        Figure(
            "b_figure_3",
            "Figure 3. θ before and after the fit. The paper does not say which θ it draws.",
            lambda s: b.theta_fit(s.on_paper_grid),
        ),
        Table(
            "b_table_1",
            "Table 1. The paper's 13 true poses, in the first picture of each by a person whom the "
            "seed draws. Nothing is selected. The published estimates are of other pictures.",
            lambda s: tables.thirteen_poses(s.on_paper_grid),
            digits=1,
        ),
        Table(
            "b_cherry_picking",
            "What choosing rows can do: mean errors (°) with the paper's recipe, for that same "
            "person and for everybody. The paper does not say how it chose its 13 from 182.",
            lambda s: tables.cherry_picking(s.on_paper_grid),
            digits=1,
        ),
        Table(
            "b_table_1_flattering",
            "A misleading table: everybody's 13 rows that most favour the continuous estimate.",
            lambda s: tables.pose_rows(s.on_paper_grid, tables.ranked(s.on_paper_grid)[:13]),
            digits=1,
            folded=True,
        ),
    ],
)

_LEFT_OUT = Section(
    "Paper B: what it leaves out",
    "The paper gives no error over its whole test set. Here each person is left out in turn (or, "
    "of more than 15 people, each of 15 groups). RMS is the root mean square, and the worst tenth "
    "is the mean of the largest 10% of the errors.",
    [
        Table(
            "b_unseen_people",
            "Errors (°) over every test picture.",
            lambda s: tables.error_sizes(s.unseen_people.errors),
            digits=1,
        ),
        Figure(
            "b_by_pose_figure",
            "Those errors by true pose, averaged over both angles.",
            lambda s: b.errors_by_pose(s.unseen_people),
        ),
        Table(
            "b_by_pose",
            "The same as a table.",
            lambda s: tables.errors_by_pose(s.unseen_people),
            digits=1,
            folded=True,
        ),
        Table(
            "b_unseen_yaws",
            "Errors (°) after training on yaws 30° apart, on other people at the yaws between. "
            "Seven yaws cannot carry the paper's q = 8, so its orders are cut to fit the grid.",
            lambda s: tables.error_sizes(s.unseen_yaws.errors),
            digits=1,
        ),
        Figure(
            "b_errors_figure",
            "The errors of both experiments.",
            lambda s: b.error_sizes(s.unseen_people, s.unseen_yaws),
        ),
        Figure(
            "b_aic_figure",
            "AIC and its small-sample form AICc, in the first fold. Blank where undefined.",
            lambda s: b.criterion_maps(s.on_paper_grid),
        ),
        Table(
            "b_aic",
            "The same as a table.",
            lambda s: tables.criterion_table(s.on_paper_grid),
            digits=1,
            folded=True,
        ),
        Table(
            "b_orders",
            "The orders that each criterion picks. The published ones are p = 4, q = 8.",
            lambda s: tables.chosen_orders(s.on_paper_grid),
        ),
        Table(
            "b_label_noise",
            "The discrete estimate's mean error (°) in both angles. Noisy training labels are "
            "moved at random by about 15°. All training labels are then rounded to the grid.",
            lambda s: s.label_noise.table(),
            digits=1,
        ),
        Table(
            "b_conditioning",
            "Plain powers against orthogonal polynomials: the fits to θ, and the condition numbers "
            "of the normal equations once each basis function has length 1.",
            lambda s: paper_b.conditioning(s.on_paper_grid),
        ),
    ],
)

_EVIDENCE = Section(
    "Rules and evidence",
    "Differences are taken picture by picture, and then people are resampled. A point is a "
    "hundredth of accuracy, and a gain is how much smaller an error is. Each explanation gives the "
    "weakest of its rule's comparisons, which decides the verdict.",
    [
        Table(
            "claims",
            "Every claim, for the paper's recipe and for the kit's default.",
            lambda s: claims.judge_claims(s),
            hidden=("paper", "value", "low", "high", "bar"),
        )
    ],
)

_SETTINGS = Section(
    "Settings",
    "The same data, seed and versions on the same machine give the same tables.",
    [Table("settings", "Seed, settings and versions.", provenance.settings)],
)

SECTIONS = [_VERDICTS, _PAPER_A, _UNPRINTED, _PAPER_B, _LEFT_OUT, _EVIDENCE, _SETTINGS]
