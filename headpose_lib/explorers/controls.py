"""An explorer's controls. Any other ipywidgets control that has a ``value`` works too."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Any

import ipywidgets


def slider(
    label: str, low: float, high: float, value: float, step: float = 1
) -> ipywidgets.ValueWidget:
    """A slider over a range. It gives whole numbers if ``low``, ``high`` and ``step`` are."""
    options: dict[str, Any] = {"min": low, "max": high, "value": value, "step": step}
    if all(isinstance(number, int) for number in (low, high, step)):
        return ipywidgets.IntSlider(description=label, **options)
    decimals = max(0, -int(Decimal(str(step)).as_tuple().exponent))
    return ipywidgets.FloatSlider(description=label, readout_format=f".{decimals}f", **options)


def steps(label: str, values: Sequence[Any], value: Any) -> ipywidgets.ValueWidget:
    """A slider over the listed values, such as powers of ten."""
    return ipywidgets.SelectionSlider(description=label, options=list(values), value=value)


def choice(label: str, options: Sequence[Any], value: Any = None) -> ipywidgets.ValueWidget:
    """A menu, which starts at ``value`` or else at its first option."""
    options = list(options)
    start = options[0] if value is None else value
    return ipywidgets.Dropdown(description=label, options=options, value=start)


def toggle(label: str, value: bool = False) -> ipywidgets.ValueWidget:
    """A tick box."""
    return ipywidgets.Checkbox(description=label, value=value)


def text(label: str, value: str = "") -> ipywidgets.ValueWidget:
    """A text box, which acts on Enter."""
    return ipywidgets.Text(description=label, value=value, continuous_update=False)


def upload(label: str) -> ipywidgets.ValueWidget:
    """A button that takes one file. Its value is ``()``, or one entry with a ``content``."""
    return ipywidgets.FileUpload(description=label)


def extremes(control: ipywidgets.ValueWidget) -> list[Any]:
    """A slider's two ends, or all the values of any other control that has a list of them."""
    if hasattr(control, "options"):
        options = list(control.options)
        is_slider = isinstance(control, ipywidgets.SelectionSlider)
        return [options[0], options[-1]] if is_slider else options
    if hasattr(control, "min"):
        return [control.min, control.max]
    return [False, True] if isinstance(control.value, bool) else []
