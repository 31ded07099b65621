"""The one mechanism behind every slider in the course."""

import html
import io
from collections.abc import Callable
from contextlib import nullcontext
from typing import Any

import ipywidgets
import matplotlib.pyplot as plt
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from ..binding import with_present_names
from ..chunks import one_thread
from .controls import nearest
from .redrawing import Redrawer
from .screen import Gesture, Pointer, Screen, to_data


class Explorer:
    """Controls, and a figure that follows them. End a notebook cell with it.

    Parameters
    ----------
    view : takes each control's value by name, and draws on ``figure``. What it drew the last time
        is removed first, and limits, scales, labels and titles are put back.
    figure : holds whatever does not change, such as labels, colour bars and legends. A move is
        fastest while the limits and ticks stay. Without it, ``view`` returns a new figure.
    question : what the student can answer by moving the controls
    alt : what the figure shows, for readers who cannot see it
    slow : for a view that refits a model: sliders act on release, and the explorer says it is busy
    drag, hover : for axes of ``figure``, a function from the `Pointer` to new values of controls,
        as in ``drag={ax: lambda at: {"yaw": at.x}}``. A slider takes its nearest value. ``hover``
        needs no button to be held.
    **controls : a ``slider``, or any ipywidgets control, for each argument of ``view``

    Attributes
    ----------
    start : the values that Reset goes back to
    error : what the last redraw raised, which the explorer also shows; otherwise None
    """

    def __init__(
        self,
        view: Callable,
        figure: Figure | None = None,
        *,
        question: str,
        alt: str,
        slow: bool = False,
        drag: dict[Axes, Gesture] | None = None,
        hover: dict[Axes, Gesture] | None = None,
        **controls: ipywidgets.ValueWidget,
    ):
        for name, control in controls.items():
            if not (isinstance(control, ipywidgets.Widget) and control.has_trait("value")):
                raise TypeError(f"{name} must be a control, such as slider('Yaw', -90, 90, 0).")
        self.view, self.controls = with_present_names(view), controls
        self.question, self.alt, self.slow = question, alt, slow
        self.error: Exception | None = None
        self.start, self._paused = self.values, False
        self._panels = [
            (kind, ax, with_present_names(gesture))
            for kind, gestures in {"drag": drag or {}, "hover": hover or {}}.items()
            for ax, gesture in gestures.items()
        ]
        if any(ax.figure is not figure for _, ax, _ in self._panels):
            raise ValueError("drag and hover need axes of the figure that is given to Explorer.")
        self._press, self._before = None, self.values
        self._redrawer = None
        if figure:
            plt.close(figure)  # or the notebook would show it a second time
            self._redrawer = Redrawer(figure)
        self._draw()
        self._still = self.encode("png")

        row: list[ipywidgets.Widget] = []
        for control in controls.values():
            control.observe(self._redraw, "value")
            row += getattr(control, "children", [control])
        for part in row:
            if hasattr(part, "style"):
                part.style.description_width = "initial"
            part.layout = {"flex": "0 1 340px", "width": "auto", "margin": "2px 16px 2px 0"}
            if slow and hasattr(part, "continuous_update"):
                part.continuous_update = False
        reset = ipywidgets.Button(description="Reset", layout={"width": "80px", "flex": "none"})
        reset.on_click(lambda _: self.reset())
        self.status = ipywidgets.HTML()
        self.picture = Screen(alt=alt, first=self.encode("jpeg"))
        self.picture.show(self.picture.first, self._panels)
        self.picture.on_msg(self._follow_pointer)
        self.widget = ipywidgets.VBox(
            [
                heading(question),
                ipywidgets.Box([*row, reset, self.status], layout={"flex_flow": "row wrap"}),
                self.picture,
            ]
        ).add_class("headpose-explorer")

    @property
    def values(self) -> dict[str, Any]:
        """Where each control stands."""
        return {name: control.value for name, control in self.controls.items()}

    def _draw(self) -> None:
        if self._redrawer:
            self._redrawer.undo()
            self.view(**self.values)
            self._redrawer.draw()
            self.figure = self._redrawer.figure
            return
        figure = self.view(**self.values)
        if not isinstance(figure, Figure):
            raise TypeError("Return a figure from the view, or give Explorer the one it draws on.")
        plt.close(figure)
        FigureCanvasAgg(figure).draw()
        self.figure = figure

    def encode(self, format: str) -> bytes:
        """The pixels as a file. Moves use JPEG, which is far quicker to write than PNG."""
        canvas: Any = self.figure.canvas
        pixels = canvas.buffer_rgba()
        image = Image.frombytes("RGB", canvas.get_width_height(), pixels, "raw", "RGBX")
        file = io.BytesIO()
        image.save(file, format, quality=92, subsampling=0)
        return file.getvalue()

    def _redraw(self, _change: object = None) -> None:
        if self._paused:
            return
        if self.slow:
            self.status.value = "Working…"
        try:
            # After a product, spare threads spin for 0.1 s, on cores that the browser needs.
            with nullcontext() if self.slow else one_thread():
                self._draw()
        except Exception as error:  # a widget's callback has no cell to raise it in
            self.report(error)
        else:
            self.picture.show(self.encode("jpeg"), self._panels)
            self.error, self.status.value = None, ""

    def report(self, error: Exception) -> None:
        """Show an error beside the controls, until the next redraw."""
        self.error, message = error, html.escape(f"{type(error).__name__}: {error}")
        self.status.value = f"<b role=alert style='color:var(--jp-error-color1,red)'>{message}</b>"

    def _follow_pointer(self, _screen: Screen, message: dict, _buffers: object) -> None:
        if "panel" not in message:  # a new view of the widget, which knows only the first frame
            self.picture.show(self.picture.value, self._panels)
            return
        _, ax, gesture = self._panels[message["panel"]]
        press = message["press"]
        if not press or press != self._press:
            self._press, self._before = press, self.values
        x, y = to_data(message["place"], ax)
        x0, y0 = to_data((press or message)["place"], ax)
        try:
            wanted = gesture(Pointer(x, y, x - x0, y - y0, self._before))
            values = {name: nearest(self.controls[name], value) for name, value in wanted.items()}
            if any(value != self.controls[name].value for name, value in values.items()):
                self.set(**values)
        except Exception as error:
            self.report(error)
        finally:
            self.picture.send("ready for the next position")

    def set(self, **values: Any) -> None:
        """Move controls from code, and redraw once. An error in the view is raised."""
        self._paused = True
        try:
            for name, value in values.items():
                self.controls[name].value = value
        finally:
            self._paused = False
        self._redraw()
        if self.error:
            raise self.error

    def reset(self) -> None:
        """Put every control back where it started."""
        self.set(**self.start)

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict, dict]:
        return live_and_still(self.widget, self._still, self.question, self.alt)


def heading(question: str) -> ipywidgets.HTML:
    """The question that stands above an explorer."""
    return ipywidgets.HTML(f"<p style='line-height:1.4'><b>{html.escape(question)}</b></p>")


def live_and_still(box: ipywidgets.Box, png: bytes, question: str, alt: str) -> tuple:
    """What a notebook shows: the live widget, and its first picture for places without a kernel."""
    # The box shows as its last part would: that anywidget knows what Colab needs in the metadata.
    data, metadata = box.children[-1]._repr_mimebundle_()
    data["application/vnd.jupyter.widget-view+json"]["model_id"] = box.model_id
    still = {"image/png": png, "text/plain": f"Explorer. {question}"}
    return data | still, metadata | {"image/png": {"alt": alt}}
