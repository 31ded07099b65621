"""The one mechanism behind every slider in the course."""

import html
from collections.abc import Callable, Sequence
from typing import Any

import ipywidgets

from ..plots import Canvas, Panel
from .controls import extremes

View = Callable[..., Panel | Sequence[Panel]]


class Explorer:
    """Controls, and a figure that follows them. End a notebook cell with it.

    Parameters
    ----------
    view : takes each control's value by name, and returns one panel or a list of them
    question : what the student can answer by moving the controls
    alt : what the figure shows, for readers who cannot see it
    slow : for a view that refits a model: sliders act on release, and the explorer says it is busy
    columns, height : see ``plots.Canvas``
    **controls : a ``slider``, ``steps``, ``choice``, ``toggle`` or ``text`` for each argument of
        ``view``

    Attributes
    ----------
    error : what the last redraw raised, which the explorer also shows; otherwise None
    """

    def __init__(
        self,
        view: View,
        *,
        question: str,
        alt: str,
        slow: bool = False,
        columns: int | None = None,
        height: float = 3.4,
        **controls: ipywidgets.ValueWidget,
    ):
        self.view, self.question, self.slow, self.controls = view, question, slow, controls
        self.error: Exception | None = None
        self._start = self.values
        self._paused = False
        self.canvas = Canvas(self._panels(), alt, columns, height)

        for control in controls.values():
            control.style.description_width = "initial"
            control.layout = ipywidgets.Layout(width="410px", margin="2px 20px 2px 0")
            if slow and hasattr(control, "continuous_update"):
                control.continuous_update = False
            control.observe(self._redraw, "value")
        reset = ipywidgets.Button(description="Reset", layout={"width": "80px", "flex": "none"})
        reset.on_click(lambda _: self.reset())
        self.status = ipywidgets.HTML()
        self.picture = ipywidgets.Image(
            value=self._frame(), format="jpeg", layout={"align_self": "flex-start"}
        )
        # An Image widget takes no alt text, so the heading carries it for screen readers.
        heading = (
            f"<p style='line-height:1.4'><b>{html.escape(question)}</b></p>"
            f"<span role='img' aria-label='{html.escape(alt)}'></span>"
        )
        self.widget = ipywidgets.VBox(
            [
                ipywidgets.HTML(heading),
                ipywidgets.Box(list(controls.values()), layout={"flex_flow": "row wrap"}),
                ipywidgets.HBox([reset, self.status]),
                self.picture,
            ]
        )

    @property
    def values(self) -> dict[str, Any]:
        """Where each control stands."""
        return {name: control.value for name, control in self.controls.items()}

    def _panels(self) -> Sequence[Panel]:
        panels = self.view(**self.values)
        return [panels] if isinstance(panels, Panel) else panels

    def _frame(self) -> bytes:
        return self.canvas.encode("jpeg", quality=92, subsampling=0)  # far quicker than PNG

    def _redraw(self, _change: object = None) -> None:
        if self._paused:
            return
        if self.slow:
            self.status.value = "Working…"
        try:
            self.canvas.update(self._panels())
        except Exception as error:  # a widget's callback has no cell to raise it in
            self.error = error
            message = html.escape(f"{type(error).__name__}: {error}")
            self.status.value = (
                f"<b role='alert' style='color:var(--jp-error-color1)'>{message}</b>"
            )
        else:
            self.error, self.picture.value, self.status.value = None, self._frame(), ""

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
        self.set(**self._start)

    def sweep(self) -> None:
        """Move each control to its extremes, then all at once. The first error is raised."""
        ends = {name: extremes(control) for name, control in self.controls.items()}
        for name, values in ends.items():
            for value in values:
                self.set(**self._start | {name: value})
        for end in (0, -1):
            self.set(**{name: values[end] for name, values in ends.items() if values})
        self.reset()

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict, dict]:
        """The live widget, and a still picture for places without a kernel."""
        still, metadata = self.canvas._repr_mimebundle_()
        caption = {"text/plain": f"Explorer. {self.question}"}
        return self.widget._repr_mimebundle_(**options) | still | caption, metadata
