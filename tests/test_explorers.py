import io
import sys
from unittest.mock import Mock

import ipywidgets
import matplotlib.pyplot as plt
import numpy as np
import pytest
from PIL import Image

from headpose_lib import plots
from headpose_lib.explorers import Explorer, choice, slider, steps, text, toggle
from scripts.sweep import sweep


def grey(level, **_):
    if level > 0.9:
        raise ValueError("too <b>bright</b>")
    figure, ax = plt.subplots(figsize=(2, 2))
    plots.picture(np.full((4, 4), level), f"level {level}", ax=ax)
    return figure


def make(view=grey, **options):
    return Explorer(
        view, question="Why <i>?", alt="Grey", level=slider("Level", 0, 1, 0.2, 0.1), **options
    )


def shown(explorer):
    image = Image.open(io.BytesIO(explorer.picture.value))
    return image.getpixel((image.width // 2, image.height // 2))[0] / 255


def test_the_picture_follows_the_control_and_reset_brings_it_back():
    explorer = make()
    explorer.controls["level"].value = 0.8
    assert shown(explorer) == pytest.approx(0.8, abs=0.02)
    explorer.reset()
    assert shown(explorer) == pytest.approx(0.2, abs=0.02)


def test_an_error_shows_as_text_keeps_the_picture_and_goes_again():
    explorer = make()
    explorer.controls["level"].value = 1
    assert "too &lt;b&gt;bright" in explorer.status.value
    assert shown(explorer) == pytest.approx(0.2, abs=0.02)
    explorer.controls["level"].value = 0.5
    assert (explorer.status.value, explorer.error) == ("", None)


def test_a_sweep_raises_what_an_extreme_raises():
    with pytest.raises(ValueError, match="bright"):
        sweep(make())


def test_a_sweep_visits_every_end_and_every_option():
    seen = []
    controls = {
        "a": steps("A", [1, 2, 3], 2),
        "b": choice("B", "xyz"),
        "c": toggle("C"),
        "d": text("D", "t"),
    }
    sweep(make(lambda **values: seen.append(values) or grey(0), **controls))
    visited = {name: {values[name] for values in seen} for name in seen[0]}
    assert visited == {
        "level": {0, 0.2, 1},
        "a": {1, 2, 3},
        "b": set("xyz"),
        "c": {False, True},
        "d": {"t"},
    }


def test_a_slow_explorer_acts_on_release_and_says_that_it_is_busy():
    explorer, statuses = make(slow=True), []
    explorer.status.observe(lambda change: statuses.append(change.new), "value")
    explorer.set(level=0.5)
    assert statuses == ["Working…", ""]
    assert not explorer.controls["level"].continuous_update


def test_the_output_carries_a_still_with_alt_text_beside_the_widget():
    data, metadata = make()._repr_mimebundle_()
    assert set(data) == {"application/vnd.jupyter.widget-view+json", "image/png", "text/plain"}
    assert metadata == {"image/png": {"alt": "Grey"}}


def test_in_colab_the_output_names_the_manager_that_can_show_it(monkeypatch):
    colab = Mock(**{"_widgets._installed_url": "manager.js"})
    monkeypatch.setitem(sys.modules, "google.colab.output", colab)
    explorer, view = make(), "application/vnd.jupyter.widget-view+json"
    data, metadata = explorer._repr_mimebundle_()
    assert data[view]["model_id"] == explorer.widget.model_id
    assert metadata[view] == {"colab": {"custom_widget_manager": {"url": "manager.js"}}}


def test_no_figure_is_left_for_the_notebook_to_show_twice():
    plt.close("all")
    make().set(level=0.5)
    figure, ax = plt.subplots()
    Explorer(lambda k: ax.plot([0, k]), figure, question="", alt="", k=slider("k", 0, 2, 1))
    assert plt.get_fignums() == []


def test_saving_the_figure_does_not_spoil_later_moves(tmp_path):
    figure, ax = plt.subplots()

    def view(level):
        plots.picture(np.full((4, 4), level), ax=ax)

    explorer = Explorer(view, figure, question="", alt="", level=slider("L", 0, 1, 0.2, 0.1))
    before = explorer.picture.value
    figure.savefig(tmp_path / "figure.png", dpi=200)
    saved = Image.open(tmp_path / "figure.png")
    assert saved.getpixel((saved.width // 2, saved.height // 2))[0] == pytest.approx(51, abs=1)
    explorer.set(level=0.7)
    explorer.reset()
    assert explorer.picture.value == before


def test_a_view_keeps_the_names_that_it_had_when_the_explorer_was_made():
    names = {"grey": grey}
    exec(
        "scale = 1\ndef helper(x): return scale * x\nview = lambda level: grey(helper(level))",
        names,
    )
    explorer = make(names["view"])
    names.update(scale="junk", helper=None, grey=None)
    explorer.set(level=0.6)
    assert shown(explorer) == pytest.approx(0.6, abs=0.02)


@pytest.mark.parametrize(
    ("options", "values"),
    [([("near", 1), ("far", 2)], [1, 2]), ([(4, 8), (5, 9)], [(4, 8), (5, 9)]), ({"a": 1}, ["a"])],
)
def test_a_choice_takes_pairs(options, values):
    seen = []
    sweep(make(lambda level, which: seen.append(which) or grey(0), which=choice("W", options)))
    assert list(dict.fromkeys(seen)) == values


@pytest.mark.parametrize(
    ("control", "value"),
    [
        (ipywidgets.FloatLogSlider(value=1), 100),
        (ipywidgets.IntRangeSlider(value=(1, 2)), (3, 4)),
        (ipywidgets.ToggleButtons(options="ab"), "b"),
        (ipywidgets.SelectMultiple(options="ab"), ("a", "b")),
        (ipywidgets.ColorPicker(), "red"),
        (ipywidgets.Play(), 5),
    ],
)
def test_any_ipywidgets_control_works(control, value):
    seen = []
    explorer = make(lambda level, other: seen.append(other) or grey(0), other=control)
    control.value = value
    assert (seen[-1], explorer.error) == (value, None)


def test_slips_are_named():
    with pytest.raises(TypeError, match="Return a figure"):
        make(lambda level: None)
    with pytest.raises(TypeError, match="size must be a control"):
        make(size=3)
