"""The ``headpose`` command. Each subcommand is the function ``run`` in the file of its name."""

import argparse
import io
import sys
import warnings
from importlib import import_module
from pathlib import Path
from typing import NoReturn


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"headpose: error: {message} (see '{self.prog} --help')\n")


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="headpose", description="A course on classical head pose estimation.")
    commands = parser.add_subparsers(dest="command", required=True)

    lab = commands.add_parser(
        "lab",
        help="copy the course to a folder and open it in JupyterLab",
        description="Copy the course to FOLDER and open it in JupyterLab. Newer lessons take "
        "over your answers and added cells, and your old files are kept in FOLDER/earlier.",
        epilog="Other options go to JupyterLab, for instance --no-browser or --port 8890.",
        allow_abbrev=False,
    )
    copy = commands.add_parser("copy", help="make or update that copy, and start no server")
    for command in (lab, copy):
        command.add_argument(
            "folder",
            metavar="FOLDER",
            nargs="?",
            type=_path,
            default="headpose-course",
            help="where your copy lives (default: %(default)s)",
        )

    command = commands.add_parser("cache", help="render the course's heads into HEADPOSE_CACHE")
    command.add_argument("--pointing04", action="store_true", help="also get Pointing'04")

    command = commands.add_parser(
        "estimate",
        help="find the faces in pictures and videos, and write their poses to a table",
        description="Write a row for each face: its box, its pose in degrees and the deviations.",
    )
    add = command.add_argument
    add("paths", metavar="PATH", nargs="+", type=_path, help="a picture, GIF, video or folder")
    add("--out", metavar="CSV", type=_path, default="poses.csv", help="default: %(default)s")
    add("--draw", metavar="FOLDER", type=_path, help="write copies with axes on the faces here")
    add("--smallest", metavar="PIXELS", type=int, default=32, help="a face's side (default: 32)")

    command = commands.add_parser(
        "reproduce",
        help="run both papers' experiments and write a report",
        description="Run both papers' experiments. Write report.html and its tables to OUT.",
    )
    command.add_argument("out", metavar="OUT", type=_path, help="the folder to write to")
    command.add_argument(
        "--data",
        default="studio",
        metavar="studio|pointing04|PATH",
        help="rendered heads (the default); Pointing'04, from HEADPOSE_POINTING04 or downloaded; "
        "or a folder of pictures with a labels.csv, or a copy of Pointing'04, CVL or CMU PIE",
    )
    command.add_argument("--seed", metavar="N", type=_seed, default=0, help="default: %(default)s")
    command.add_argument(
        "--jobs", metavar="N", type=_jobs, default=-1, help="cores to use (default: -1, all)"
    )

    command = commands.add_parser(
        "export",
        help="write the course as web pages whose sliders need no Python",
        description="Run the lessons on rendered heads, which takes some minutes, and write them "
        "to OUT as pages with an index.html. They work from a disk or any static host. Pages of "
        "an earlier export are replaced, unless you have edited them.",
    )
    add = command.add_argument
    add("out", metavar="OUT", type=_path, help="the folder to write to")
    add("--teacher", action="store_true", help="solve the exercises, and add notebooks and slides")
    add("--repository", metavar="URL", help="the kit's git address, for links to Binder and Colab")
    return parser


def _path(text: str) -> Path:
    return Path(text).expanduser()


def _seed(text: str) -> int:
    if not text.isdecimal() or int(text) >= 2**32:
        raise argparse.ArgumentTypeError(f"expected a whole number from 0 to {2**32 - 1}")
    return int(text)


def _jobs(text: str) -> int:
    if text != "-1" and not (text.isdecimal() and int(text) > 0):
        raise argparse.ArgumentTypeError("expected a number of cores, or -1 for all")
    return int(text)


def _attach_values(arguments: list[str]) -> list[str]:
    """Write JupyterLab's ``--port 8890`` as ``--port=8890``, lest 8890 be taken for the folder."""
    switches = ("--no-", "--allow-root", "--debug", "--help")
    joined = arguments[:1]
    for argument in arguments[1:]:
        last = joined[-1]
        wants_value = last.startswith("--") and "=" not in last and not last.startswith(switches)
        if wants_value and not argument.startswith("-"):
            joined[-1] += f"={argument}"
        else:
            joined.append(argument)
    return joined


def _show_warning(message: Warning | str, *_: object, **__: object) -> None:
    print(f"headpose: warning: {message}", file=sys.stderr)


def main(arguments: list[str] | None = None) -> int:
    """Run a command and return its exit status. A user's mistake costs one line."""
    parser = _parser()
    arguments = sys.argv[1:] if arguments is None else arguments
    arguments = _attach_values(arguments) if arguments[:1] == ["lab"] else arguments
    args, options = parser.parse_known_args(arguments)
    if options and (args.command != "lab" or not all(o.startswith("-") for o in options)):
        parser.error(f"unrecognized arguments: {' '.join(options)}")
    settings = vars(args) | ({"options": options} if args.command == "lab" else {})
    if isinstance(sys.stdout, io.TextIOWrapper):  # it may lack the letters of a folder's name
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        with warnings.catch_warnings():
            warnings.showwarning = _show_warning
            import_module(f".{settings.pop('command')}", __name__).run(**settings)
    except (OSError, ValueError) as error:
        print("headpose: error:", *str(error).splitlines(), file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("headpose: interrupted", file=sys.stderr)
        return 130
    return 0
