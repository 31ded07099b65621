import numpy as np
import pytest
import skimage
from scipy import ndimage
from sklearn.base import clone

from headpose_lib import features

DESCRIPTORS = [features.Pixels, features.BlockHOG, features.FelzenszwalbHOG, features.SteadyHOG]


def patches(size, n=20):
    camera = skimage.data.camera()
    corners = np.random.default_rng(0).integers(0, 512 - 2 * size, (n, 2))
    return np.array([camera[y : y + 2 * size : 2, x : x + 2 * size : 2] for y, x in corners])


def noise(*shape, seed=0):
    return np.random.default_rng(seed).random(shape, dtype=np.float32)


@pytest.mark.parametrize(
    ("kernel", "dx", "dy"),
    [
        ("forward", 2, 3),
        ("central", 4, 6),
        ("second", 0, 0),
        ("five-point", 24, 36),
        ("diagonal", -1, 5),
        ("sobel", 16, 24),
    ],
)
def test_kernels_on_a_ramp_by_hand(kernel, dx, dy):
    y, x = np.mgrid[:9, :9]
    assert [g[4, 4] for g in features.gradients(2.0 * x + 3.0 * y, kernel)] == [dx, dy]


@pytest.mark.parametrize("kernel", [*features.KERNELS, [[1, 2, 0], [-3, 0, 0.5]]])
def test_gradients_equal_scipys_correlation(kernel):
    picture = noise(11, 14)
    pairs = zip(features.gradients(picture, kernel), features.kernel_pair(kernel), strict=True)
    for ours, weights in pairs:
        origin = [n % 2 - 1 for n in weights.shape]
        theirs = ndimage.correlate(picture, weights, mode="nearest", origin=origin)
        np.testing.assert_allclose(ours, theirs, atol=1e-5)


def test_directions_in_float32_equal_numpys_arctangent():
    rng = np.random.default_rng(0)
    dx, dy = (rng.normal(size=(2, 10**5)) * 10 ** rng.uniform(-6, 2, (2, 10**5))).astype(np.float32)
    expected = np.degrees(np.arctan(dy.astype(float) / dx))
    direction = features.polar(dx, dy)[1]
    assert np.abs(direction - expected).max() < 3e-5
    assert np.abs(direction).max() <= 90
    on_axes = np.float32([[1, -1, 0, 0, 0], [0, 0, 1, -1, 0]])
    assert features.polar(*on_axes)[1].tolist() == [0, 0, 90, -90, 0]


def test_no_round_off_makes_a_vote_negative():
    for hog in features.BlockHOG(), features.BlockHOG.paper(), features.BlockHOG(bins=18):
        assert hog.transform(patches(48, n=100)).min() == 0


def test_equalising_equals_scikit_images():
    batch = patches(48)
    expected = [skimage.exposure.equalize_hist(picture) for picture in batch]
    np.testing.assert_allclose(features.equalise(batch), expected, atol=1e-6)


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, [2, 0, 1, 0, 0, 5, 3, 0, 2]),
        ({"wrap": False}, [0, 2 / 9, 7 / 9, 0, 16 / 9, 56 / 9, 0, 16 / 9, 20 / 9]),
    ],
)
def test_one_cell_by_hand(options, expected):
    magnitude, direction = np.array([[2, 6], [1, 4]]), np.radians([[10, 20], [-50, 80]])
    dx, dy = magnitude * np.cos(direction), magnitude * np.sin(direction)
    histogram = features.cell_histograms(dx, dy, 2, **options)[0, 0]
    np.testing.assert_allclose(histogram, expected, atol=1e-12)


@pytest.mark.parametrize("seed", range(8))
def test_the_votes_equal_a_plain_loop(seed):
    rng = np.random.default_rng(seed)
    cell, bins, wrap = int(rng.integers(2, 6)), int(rng.integers(2, 13)), bool(seed % 2)
    dx, dy = rng.integers(-3, 4, (2, 2, 2 * cell, 3 * cell)).astype(float)
    width, expected = 180 / (bins if wrap else bins - 1), np.zeros((2, 2, 3, bins))
    for (picture, row, column), x in np.ndenumerate(dx):
        y = dy[picture, row, column]
        direction = np.degrees(np.arctan(y / x)) if x else 90 * np.sign(y)
        lower, part = divmod((direction + 90) / width, 1)
        for k, share in (int(lower), 1 - part), (int(lower) + 1, part):
            expected[picture, row // cell, column // cell, k % bins] += share * np.hypot(x, y)
    found = features.cell_histograms(dx, dy, cell, bins, wrap=wrap)
    np.testing.assert_allclose(found, expected, atol=1e-9)


def test_whole_number_gradients_give_the_same_histogram_as_floats():
    dx, dy = np.array([[3, 0], [1, -2]]), np.array([[4, 1], [0, 5]])
    expected = features.cell_histograms(dx.astype(float), dy.astype(float), 2)
    np.testing.assert_allclose(features.cell_histograms(dx, dy, 2), expected, rtol=1e-6)


@pytest.mark.parametrize(("norm", "theirs"), [("l1", "L1"), ("l2", "L2"), ("l2-hys", "L2-Hys")])
def test_inner_blocks_equal_scikit_images(norm, theirs):
    hog = features.BlockHOG(interpolate=False, overlap=1, norm=norm)
    for picture in noise(5, 48, 48):
        expected = skimage.feature.hog(picture, 9, (8, 8), (2, 2), theirs, feature_vector=False)
        ours = np.roll(hog.transform(picture).reshape(5, 5, 2, 2, 9), -5, axis=-1)
        np.testing.assert_allclose(ours[1:-1, 1:-1], expected[1:-1, 1:-1], atol=1e-5)


def test_half_a_cell_of_overlap_covers_the_same_pixels_as_none():
    numbered = np.arange(48 * 48).reshape(48, 48)
    for overlap in 0, 0.5, 1:
        assert set(features.spread_blocks(numbered, overlap=overlap).flat) == set(numbered.flat)
    picture = noise(48, 48)
    dx, dy = features.gradients(picture)
    blocks = features.BlockHOG(overlap=0.5, norm="none").transform(picture).reshape(4, 4, 36)
    one = np.s_[11:27, 32:48]
    np.testing.assert_allclose(blocks[1, 3], features.cell_histograms(dx[one], dy[one]).ravel())


@pytest.mark.parametrize("seed", range(10))
def test_votes_conserve_magnitude_and_the_dominant_direction_cancels_a_tilt(seed):
    rng = np.random.default_rng(seed)
    cell, bins, wrap = int(rng.integers(2, 9)), int(rng.integers(2, 19)), bool(seed % 2)
    z = rng.normal(size=(2 * cell, 3 * cell)) + 1j * rng.normal(size=(2 * cell, 3 * cell))
    tilted = z * np.exp(1j * rng.uniform(0, 6))
    before = features.cell_histograms(z.real, z.imag, cell, bins, wrap=wrap, dominant=True)
    after = features.cell_histograms(tilted.real, tilted.imag, cell, bins, wrap=wrap, dominant=True)
    np.testing.assert_allclose(before.sum(-1), np.abs(z).reshape(2, cell, 3, cell).sum((1, 3)))
    np.testing.assert_allclose(before, after, atol=1e-8)


@pytest.mark.parametrize(("size", "cell"), [(32, 3), (48, 6), (64, 8), (37, 5), (30, 4)])
def test_felzenszwalb_equals_dlib(size, cell):
    pyfhog = pytest.importorskip("pyfhog", reason="needs the dev extra")
    batch = patches(size, n=40)
    theirs = np.array([pyfhog.extract_fhog_features(np.dstack([p] * 3), cell) for p in batch])
    gaps = np.abs(features.FelzenszwalbHOG(size=size, cell=cell).transform(batch) - theirs)
    # dlib rounds its directions to four digits, so a rare gradient falls into the next bin.
    assert (gaps.max(axis=1) < 1e-5).mean() >= 0.9
    assert gaps.mean() < 2e-5


def test_felzenszwalb_on_a_ramp_by_hand():
    """One direction everywhere: each normalised value is 1/2, which clips to 0.2."""
    expected = np.zeros(31)
    expected[[0, 18]], expected[27:] = 0.5 * 4 * 0.2, 0.2357 * 0.2
    cells = features.felzenszwalb_cells(np.tile(np.linspace(0, 1, 32), (32, 1)))
    np.testing.assert_allclose(cells, np.broadcast_to(expected, (9, 9, 31)), atol=1e-6)


def test_the_papers_sizes():
    assert features.BlockHOG().transform(noise(2, 48, 48)).shape == (2, 324)
    assert features.BlockHOG.paper().transform(noise(2, 64, 64)).shape == (2, 324)
    assert features.FelzenszwalbHOG().transform(noise(2, 32, 32)).shape == (2, 2511)


@pytest.mark.parametrize("descriptor", DESCRIPTORS)
def test_a_batch_equals_its_pictures_one_by_one_as_bytes_or_floats(descriptor):
    batch = np.random.default_rng(0).integers(0, 256, (150, 40, 40), dtype=np.uint8)
    whole = descriptor().transform(batch)
    for row in 0, 77, 149:
        np.testing.assert_allclose(
            descriptor().transform(batch[row] / 255)[0], whole[row], atol=1e-4
        )


@pytest.mark.parametrize("descriptor", [*DESCRIPTORS[1:], features.BlockHOG.paper])
def test_gain_and_offset_do_not_matter(descriptor):
    hog = descriptor()
    picture = noise(hog.size, hog.size).round(2)
    assert np.abs(hog.transform(picture) - hog.transform(picture / 2 + 0.25)).mean() < 1e-3


@pytest.mark.parametrize(
    "hog",
    [
        *(features.BlockHOG(zoom=1.3, kernel=kernel) for kernel in features.KERNELS),
        features.BlockHOG.paper(),
        features.FelzenszwalbHOG(zoom=1.5),
        features.SteadyHOG(),
    ],
    ids=str,
)
def test_a_flat_picture_has_a_hog_of_zeros(hog):
    for side in 50, 64, 240:
        flat = np.ones((5, side, side)) * np.reshape([0, 0.3, 0.82, 0.97, 1], (5, 1, 1))
        assert not hog.transform(flat).any()


def test_a_flat_region_is_zero_but_one_grey_of_sixteen_bits_is_an_edge():
    picture = np.full((48, 48), 40_000, np.uint16)
    picture[:, 40:] += 1
    blocks = features.BlockHOG().transform(picture).reshape(3, 3, 36)
    assert blocks.any(axis=-1).tolist() == [[False, False, True]] * 3


@pytest.mark.parametrize("descriptor", DESCRIPTORS)
def test_set_output_gives_a_table_with_named_columns(descriptor):
    batch, name = noise(3, 40, 40), descriptor.__name__.lower()
    table = clone(descriptor().set_output(transform="pandas")).fit_transform(batch)
    np.testing.assert_array_equal(table, descriptor().transform(batch))
    assert table.columns[-1] == f"{name}{table.shape[1] - 1}"


@pytest.mark.parametrize(
    ("descriptor", "cause"),
    [
        (features.BlockHOG(cell=64), "larger than the picture"),
        (features.BlockHOG(cell=0), "cell must be"),
        (features.BlockHOG(bins=1), "bins must be"),
        (features.BlockHOG(overlap=2), "overlap must be"),
        (features.BlockHOG(norm="l3"), "norm must be"),
        (features.BlockHOG(kernel="prewitt"), "kernel must be"),
        (features.BlockHOG(kernel=[0, 0]), "not zero"),
        (features.FelzenszwalbHOG(cell=20), "too large"),
        (features.Pixels(size=0), "size must be"),
        (features.Pixels(zoom=0), "zoom must be"),
    ],
)
def test_impossible_settings_name_their_cause(descriptor, cause):
    with pytest.raises(ValueError, match=cause):
        descriptor.transform(noise(48, 48))


def test_raw_pixels_on_an_unknown_scale_are_refused():
    with pytest.raises(ValueError, match="from 0 to 1"):
        features.Pixels().transform(255 * noise(48, 48))
