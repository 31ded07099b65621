import numpy as np
import pytest
from numpy.polynomial import Legendre, legendre

from headpose_lib import polynomials
from headpose_lib.labels import PAPER_GRID
from headpose_lib.polynomials import OrthogonalBasis, fit_surface

AXES = PITCHES, YAWS = PAPER_GRID.sheet_axes


def least_squares(sheet, p, q):
    design = legendre.legvander2d(
        *np.meshgrid(PITCHES / 60, YAWS / 90, indexing="ij"), [p - 1, q - 1]
    )
    return design @ np.linalg.lstsq(design.reshape(91, -1), sheet.ravel())[0]


def test_three_nodes_by_hand():
    basis = OrthogonalBasis([-1, 0, 1], 3)
    np.testing.assert_allclose(basis([-1, 0, 1]).T, [[1, 1, 1], [-1, 0, 1], [1 / 3, -2 / 3, 1 / 3]])
    np.testing.assert_allclose(basis.d, [3, 2, 2 / 3])
    np.testing.assert_allclose(basis.fit([1, 0, 3]), [4 / 3, 1, 2])


@pytest.mark.parametrize("seed", range(10))
def test_a_fit_on_uneven_nodes_equals_numpys_also_between_them(seed):
    rng = np.random.default_rng(seed)
    x, y, count = rng.uniform(-90, 90, 20), rng.normal(size=20), seed + 1
    basis, between = OrthogonalBasis(x, count), np.linspace(x.min(), x.max())
    expected = Legendre.fit(x, y, count - 1)(between)
    np.testing.assert_allclose(basis(between) @ basis.fit(y), expected, atol=1e-7)


def test_the_basis_is_orthogonal_up_to_its_limit():
    x = np.linspace(-90, 90, polynomials.MOST_FUNCTIONS)
    basis = OrthogonalBasis(x, len(x))
    unit = basis(x) / np.sqrt(basis.d)
    np.testing.assert_allclose(unit.T @ unit, np.eye(len(x)), atol=1e-8)


@pytest.mark.parametrize(("p", "q"), [(1, 1), (4, 8), (6, 3), (7, 12)])
def test_surfaces_variances_and_criteria_equal_plain_least_squares(p, q):
    sheets = np.random.default_rng(0).normal(size=(3, 7, 13))
    expected = np.array([least_squares(sheet, p, q) for sheet in sheets])
    np.testing.assert_allclose(fit_surface(sheets, AXES, (p, q))(*AXES), expected, atol=1e-9)
    k = p * q
    aic = 91 * np.log(np.mean((sheets - expected) ** 2)) + 2 * k
    assert polynomials.criterion_map(sheets, AXES, "aic")[p - 1, q - 1] == pytest.approx(aic)
    aicc = polynomials.criterion_map(sheets, AXES, "aicc")[p - 1, q - 1]
    assert aicc == pytest.approx(aic + 2 * k * (k + 1) / (90 - k))


@pytest.mark.parametrize("orders", [(2, 3), (4, 8), (3, 5)])
def test_aicc_finds_the_orders_that_made_the_data(orders):
    rng = np.random.default_rng(0)
    truth = fit_surface(rng.normal(size=(50, 7, 13)), AXES, orders)(*AXES)
    assert polynomials.choose_orders(truth + rng.normal(0, 0.05, truth.shape), AXES) == orders


def test_an_exact_fit_has_no_aic_and_tiny_grids_still_get_a_parabola():
    rng = np.random.default_rng(0)
    assert polynomials.criterion_map(rng.normal(size=(7, 13)), AXES, "aic")[6, 12] == np.inf
    assert polynomials.choose_orders(rng.normal(size=(1, 3)), [[0], [-1, 0, 1]], least=3) == (1, 3)


@pytest.mark.parametrize("n_axes", [1, 2, 3])
def test_the_maximum_of_a_paraboloid_to_a_twentieth_of_a_degree(n_axes):
    axes = [YAWS, PITCHES, np.array([-30.0, 0, 30])][:n_axes]
    ends = np.array([axis[-1] for axis in axes])
    tops = np.random.default_rng(0).uniform(-1.1 * ends, 1.1 * ends, (300, n_axes))
    mesh = np.stack(np.meshgrid(*axes, indexing="ij"), axis=-1)
    sheets = np.array([-((mesh - top) ** 2).sum(-1) for top in tops])
    found = fit_surface(sheets, axes, [3] * n_axes).maximum()
    np.testing.assert_allclose(found, tops.clip(-ends, ends), atol=0.05)


def test_the_maximum_of_bumpy_surfaces_equals_a_dense_scans():
    surface = fit_surface(np.random.default_rng(0).normal(size=(12, 7, 13)), AXES, (4, 8))
    dense = np.linspace(-60, 60, 1201), np.linspace(-90, 90, 1801)
    for coefficients, found in zip(surface.coefficients, surface.maximum(), strict=True):
        scan = polynomials.Surface(surface.bases, coefficients)(*dense)
        row, column = np.unravel_index(scan.argmax(), scan.shape)
        np.testing.assert_allclose(found, [dense[0][row], dense[1][column]], atol=0.1)


@pytest.mark.parametrize(
    ("sheet", "orders", "cause"),
    [
        (np.zeros((7, 13)), (8, 4), "8 basis functions are more than the 7 grid points"),
        (np.zeros((7, 13)), (0, 4), "at least 1"),
        (np.zeros((7, 13)), (4,), "one order for each"),
        (np.zeros((13, 7)), (4, 4), "shape"),
        (np.full((7, 13), np.nan), (4, 4), "NaN"),
    ],
)
def test_impossible_fits_name_their_cause(sheet, orders, cause):
    with pytest.raises(ValueError, match=cause):
        fit_surface(sheet, AXES, orders)
