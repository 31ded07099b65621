import numpy as np
import pytest

from headpose_lib import labels, plots

RNG = np.random.default_rng(0)
PANELS = {
    "picture": lambda a: plots.picture(a, f"{a[0, 0]:.2f}", label="grey"),
    "curves": lambda a: plots.curves(range(8), {"a": a[0], "b": a[1]}, "Ågy (°)", ylim=(0, 1)),
    "autoscaled": lambda a: plots.curves(range(8), a[0], ylog=True),
    "bars": lambda a: plots.bars(range(8), a[0], ylim=(0, 1)),
    "cloud": lambda a: plots.cloud(a, np.arange(8), label="row"),
    "heatmap": lambda a: plots.heatmap(a, range(8), range(8), limits=(0, 1), numbers=".1f"),
    "glyphs": lambda a: plots.glyphs(a.reshape(2, 2, 16), behind=a),
    "directions": lambda a: plots.directions(a, 90 * a),
}


@pytest.mark.parametrize("panel", PANELS.values(), ids=list(PANELS))
def test_a_redraw_gives_the_same_pixels_as_a_fresh_figure(panel):
    first, second = RNG.random((2, 8, 8))
    canvas = plots.show(panel(first), alt="")
    before = np.array(canvas.image())
    canvas.update([panel(second)])
    assert (np.array(canvas.image()) != before).any()
    np.testing.assert_array_equal(canvas.image(), plots.show(panel(second), alt="").image())


def test_nothing_is_cut_off_and_dollar_signs_stay_text(tmp_path):
    title = r"A long title about the folder $\oops{$ that has to wrap"
    panels = [plots.picture(RNG.random((8, 8)), title, label="grey") for _ in range(2)]
    panels.append(plots.curves([0, 1], {"$_$": [0, 1e5]}, title, xlabel="x (°)", ylabel="y (°)"))
    canvas = plots.show(*panels, alt="")
    pixels = np.array(canvas.image())
    assert (pixels[[0, -1]] == 255).all() and (pixels[:, [0, -1]] == 255).all()
    canvas.save(tmp_path / "figure.pdf")
    assert (tmp_path / "figure.pdf").read_bytes().startswith(b"%PDF")


def test_a_negative_yaw_lies_to_the_right_in_a_map_and_on_a_face():
    left, right = plots.distribution(labels.gaussian_mld([-45, 0])).frame.xlim
    assert left > right
    panel = plots.draw_pose(plots.picture(np.zeros((100, 100))), (-90, 0), (50, 50), 40)
    nose = plots.show(panel, alt="").figure.axes[0].lines[-1]
    np.testing.assert_allclose(nose.get_xydata()[1], [90, 50], atol=1e-6)
