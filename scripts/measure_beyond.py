"""Measure `kernel_mld` on Pointing'04: ``python -m scripts.measure_beyond``.

It fills the regions between ``<!-- beyond: NAME -->`` and ``<!-- end -->`` in docs/results.md, and
stores the table of steps that lesson 09 shows.
"""

import re

import pandas as pd

from headpose_lib import datasets, models
from headpose_lib.experiments import beyond, mean_interval
from headpose_lib.experiments.beyond import SEEN, UNSEEN
from headpose_lib.experiments.evaluation import ANGLES

from .update_results import PAGE, markdown

SHUFFLES = 5
GROUPS = {"All": (1, 15), "1 to 7": (1, 7), "8 to 15": (8, 15)}


def errors(records: pd.DataFrame) -> list[str]:
    """Each angle's mean, with the spread over shuffles or else an interval over people."""
    if "shuffle" in records and records.shuffle.nunique() > 1:
        means = records.groupby("shuffle")[list(ANGLES)].mean()
        return [f"{means[a].mean():.2f} ± {means[a].std():.2f}" for a in ANGLES]
    return [
        "{:.2f} [{:.1f}, {:.1f}]".format(*mean_interval(records[a], records.person)) for a in ANGLES
    ]


def by_people(tests: dict[str, pd.DataFrame]) -> pd.DataFrame:
    rows = [
        [test, group, *errors(records[records.person.between(*span)])]
        for test, records in tests.items()
        for group, span in GROUPS.items()
    ]
    return pd.DataFrame(rows, columns=["Test", "People", "Yaw", "Pitch"])


def measure() -> dict[str, pd.DataFrame]:
    faces, rendered = datasets.load_pointing04(), datasets.studio_continuous()
    real = faces.without_poles()
    records = beyond.both_protocols(models.kernel_mld(), faces, SHUFFLES)
    tests = {name: records[records.protocol == name] for name in (SEEN, UNSEEN)}
    reader = models.kernel_mld().fit(rendered.images, rendered.poses)
    estimates, std = reader.predict(real.images, return_std=True)
    transfer = {"trained on rendered heads": beyond.record(real, estimates, std)}

    steps = beyond.ablation(faces).round(2)
    steps.to_csv(beyond.STORED, lineterminator="\n")
    steps.columns = steps.columns.map(", ".join)
    published = pd.DataFrame([[f"{SEEN}: DLDL, published", "All", *beyond.DLDL]])
    accuracy = by_people(tests)
    held = {
        name: beyond.coverage(table).map("{:.0%}".format)
        for name, table in (tests | transfer).items()
    }
    coverage = pd.DataFrame({name: t.yaw + " / " + t.pitch for name, t in held.items()})
    return {
        "accuracy": pd.concat([published.set_axis(accuracy.columns, axis=1), accuracy]),
        "steps": steps.map("{:.2f}".format).reset_index(names="Step"),
        "transfer": by_people(transfer),
        "readings": pd.DataFrame(
            [
                [
                    angle,
                    *(
                        f"{estimates[real.poses[:, k] == v, k].mean():.0f}"
                        for v in range(-60, 61, 30)
                    ),
                ]
                for k, angle in enumerate(ANGLES)
            ],
            columns=["Mean estimate at the label", *(f"{v}°" for v in range(-60, 61, 30))],
        ),
        "coverage": coverage.rename(index="{:.0%}".format).reset_index(names="Promised"),
    }


if __name__ == "__main__":
    tables = measure()
    page = re.sub(
        r"(<!-- beyond: (\w+) -->\n).*?(<!-- end -->)",
        lambda match: f"{match[1]}\n{markdown(tables[match[2]])}\n{match[3]}",
        PAGE.read_text("utf-8"),
        flags=re.DOTALL,
    )
    PAGE.write_text(page, "utf-8")
