"""The look of every figure. Colours are Okabe and Ito's, which colour-blind readers tell apart."""

import matplotlib
from matplotlib.colors import LinearSegmentedColormap

BLUE, ORANGE, GREEN, PINK, SKY, RED, YELLOW = COLOURS = (
    "#0072B2",
    "#E69F00",
    "#009E73",
    "#CC79A7",
    "#56B4E9",
    "#D55E00",
    "#F0E442",
)
GREY, BLACK = "#808080", "#000000"
MARKERS = "os^DvPX"  # a second cue besides colour

SEQUENTIAL, DIVERGING, CYCLIC = "viridis", "RdBu_r", "headpose_cyclic"
# Unlike matplotlib's cyclic maps this one has no white in it, so white can mean "no direction".
matplotlib.colormaps.register(
    LinearSegmentedColormap.from_list(CYCLIC, [BLUE, BLACK, RED, ORANGE, SKY, BLUE])
)

DPI = 90
WIDTH = 10.0  # inches, for a full row of panels

# The background is opaque white, so a figure reads the same in JupyterLab's dark theme.
RC: dict = {
    "figure.facecolor": "white",
    "axes.facecolor": "white",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlesize": 11,
    "font.size": 10,
    "legend.fontsize": 9,
    "legend.frameon": False,
    "lines.linewidth": 1.8,
    "lines.markersize": 5,
    "text.parse_math": False,  # a dollar sign in a folder's name stays a dollar sign
    "pdf.fonttype": 42,
}
