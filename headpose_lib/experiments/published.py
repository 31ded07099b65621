"""The papers' own tables, as printed. Nothing here was measured by the kit."""

import pandas as pd

from ..shipped import DATA

PAPER_A = (
    'Liu Kun, Luo Yu-pin, Yang Shi-yuan, "Static Head Pose Estimation Under Different '
    'Illumination", received 2007'
)
PAPER_B = (
    'Jiang Ting, Zhao Qi-jun, Chen Hu, "A Continuous Head Pose Estimation Method Based on '
    'Multivariate Label Distribution", Computer Technology and Development, 2016(1)'
)


def accuracies(table: int) -> pd.DataFrame:
    """Paper A's table 1 (CVL, by compression ratio) or 2 (CMU PIE, by number of pictures)."""
    return pd.read_csv(DATA / "published" / f"paper_a_table_{table}.csv", index_col="method")


def thirteen_rows() -> pd.DataFrame:
    """Paper B's table 1. The paper prints pitch first; here yaw comes first, as everywhere."""
    return pd.read_csv(DATA / "published" / "paper_b_table_1.csv")
