"""Time the kit beside its peers, and what people wait for. Needs the bench extra."""

import argparse
import platform
from collections.abc import Iterable
from importlib.metadata import version

from joblib import cpu_count
from threadpoolctl import threadpool_info, threadpool_limits

from . import library, photos, screen, waiting

PARTS = {
    "features": library.features_beside_peers,
    "models": library.models_beside_peers,
    "finder": photos.finder_beside_cascade,
    "photos": photos.command_beside_dlib,
    "slider": library.slider_beside_pyplot,
    "lessons": waiting.lessons,
    "commands": waiting.commands,
    "release": waiting.beside_first_release,
    "screen": screen.drags,
    "frames": screen.frame_rates,
}


def print_table(rows: Iterable[dict[str, str]]) -> None:
    for number, row in enumerate(rows):
        if number == 0:
            print("|", " | ".join(row), "|\n" + "|---" * len(row) + "|")
        print("|", " | ".join(row.values()), "|", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument(
        "--only", nargs="+", choices=PARTS, default=PARTS, help="default: all parts"
    )
    parser.add_argument("--threads", type=int, default=cpu_count(), help="for kit and peers alike")
    arguments = parser.parse_args()
    with threadpool_limits(arguments.threads):
        kernels = {info["architecture"] for info in threadpool_info() if "architecture" in info}
        print(f"{platform.machine()}, {arguments.threads} threads, BLAS kernels {sorted(kernels)}")
        print(*(f"{name} {version(name)}" for name in ("numpy", "scipy", "scikit-learn")), sep=", ")
        for part in arguments.only:
            print(f"\n## {part}\n")
            print_table(PARTS[part]())


if __name__ == "__main__":
    main()
