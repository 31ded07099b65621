import io

import numpy as np
import pytest
from PIL import Image

from headpose_lib import plots
from headpose_lib.explorers import Explorer, choice, slider, steps, text, toggle


def grey(level, **_):
    if level > 0.9:
        raise ValueError("too <b>bright</b>")
    return plots.picture(np.full((4, 4), level), f"level {level}")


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
        make().sweep()


def test_a_sweep_visits_every_end_and_every_option():
    seen = []
    controls = {
        "a": steps("A", [1, 2, 3], 2),
        "b": choice("B", "xyz"),
        "c": toggle("C"),
        "d": text("D", "t"),
    }
    make(lambda **values: seen.append(values) or grey(0), **controls).sweep()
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
