"""The pointer moves an explorer's controls."""

from unittest.mock import Mock

import matplotlib.pyplot as plt
import pytest
from ipykernel.kernelbase import Kernel

from headpose_lib.explorers import Explorer, Points, slider, steps
from scripts.sweep import sweep


def make(gesture, **controls):
    """An explorer whose one axes fills the figure, with x from 100 to 0 and y from 0 to 10."""
    figure = plt.figure(figsize=(2, 2), layout="none")
    ax = figure.add_axes((0, 0, 1, 1), xlim=(100, 0), ylim=(0, 10))
    frames = []
    explorer = Explorer(
        lambda **values: frames.append(values),
        figure,
        question="",
        alt="",
        drag={ax: gesture},
        **controls,
    )
    return explorer, frames


def drag(explorer, *places, time=0):
    for place in places:
        message = {"panel": 0, "place": place, "press": {"place": places[0], "time": time}}
        explorer.picture._handle_custom_msg(message, [])


def test_sliders_take_their_nearest_values_and_an_idle_move_draws_nothing():
    explorer, frames = make(
        lambda at: {"a": at.x, "b": at.y, "c": at.y},
        a=slider("A", 5, 95, 5, step=15),
        b=slider("B", 0, 1, 0, step=0.1),
        c=steps("C", [0.1, 1, 10], 1),
    )
    drag(explorer, [0.25, 0.031], [0.251, 0.032], [-1, 2])
    assert frames[1:] == [{"a": 80, "b": 0.3, "c": 0.1}, {"a": 95, "b": 1, "c": 10}]


def test_each_drag_starts_from_the_values_at_its_press():
    explorer, _ = make(lambda at: {"a": at.before["a"] + at.dy}, a=slider("A", 0, 20, 3))
    for time in 0, 1:
        drag(explorer, [0.5, 0.2], [0.5, 0.9], [0.5, 0.6], time=time)
    assert explorer.values == {"a": 11}


def test_a_faulty_gesture_is_shown_and_the_next_position_is_asked_for(monkeypatch):
    explorer, _ = make(lambda at: {"b": at.x}, a=slider("A", 0, 20, 3))
    sent = []
    monkeypatch.setattr(explorer.picture, "send", sent.append)
    drag(explorer, [0.5, 0.5])
    assert "KeyError" in explorer.status.value and len(sent) == 1


def test_only_the_figures_own_axes_take_the_pointer():
    with pytest.raises(ValueError, match="axes of the figure"):
        Explorer(print, plt.figure(), question="", alt="", hover={plt.figure().gca(): print})


def test_a_drag_keeps_the_point_that_it_began_at_and_the_keyboard_moves_it_too():
    start = [(20, 2), (60, 8)]
    points = Points("Point", start, x=slider("x", 0, 100, 0), y=slider("y", 0, 9, 0))
    explorer, _ = make(points.follow("dots"), dots=points)
    drag(explorer, [0.65, 0.7], [0.8, 0.2], [0.9, 1])  # x is nearer the first, but y decides
    assert points.value == [(20, 2), (10, 9)]
    assert [part.value for part in points.children] == [1, 10, 9]
    points.menu.value = 0
    points.sliders[1].value = 5
    assert explorer.values == {"dots": [(20, 5), (10, 9)]}
    sweep(explorer)
    assert points.value == start


def test_points_start_on_their_sliders_steps():
    points = Points("Sample", [(0.123, 0.456), (1, 7)], y=slider("y", -1, 2, 0, step=0.01))
    assert points.value == [(0.123, 0.46), (1, 2)]


def test_without_a_slider_points_stay_put_in_that_direction():
    points = Points("Sample", [(20.5, 2), (60.5, 8)], y=slider("y", 0, 10, 0))
    explorer, _ = make(points.follow("dots"), dots=points)
    drag(explorer, [0.8, 0.2], [0.1, 0.7])
    assert points.value == [(20.5, 7), (60.5, 8)]


def test_the_browsers_rounding_of_an_earlier_value_does_not_pull_a_slider_back():
    control = slider("x", 0, 100, 50, step=0.1)
    control.comm.kernel = Mock(Kernel)  # without one, ipywidgets 7 tells the browser nothing
    control.value = 57.9
    control.value = 60.0
    control.set_state({"value": 57.900000000000006})
    assert control.value == 60
    control.set_state({"value": 57.900000000000006})  # this time, the user has moved it
    assert control.value == pytest.approx(57.9)
