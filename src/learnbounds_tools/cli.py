"""The `learnbounds` command."""

from __future__ import annotations

import argparse
import shutil
import subprocess
import sys
from collections.abc import Callable, Sequence
from importlib.util import find_spec
from pathlib import Path


def main(arguments: Sequence[str] | None = None) -> int:
    parser = _parser()
    options, rest = parser.parse_known_args(arguments)
    # argparse overlooks an optional positional argument that comes after an option.
    if len(rest) == 1 and rest[0][:1] != "-" and getattr(options, "submissions", "") is None:
        options.submissions = Path(rest.pop())
    if rest:
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    if options.command == "build":
        return _build(options.folder.resolve())
    return _homework(options)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="learnbounds", description="Why Learning Works")
    commands = parser.add_subparsers(dest="command", required=True)
    build = commands.add_parser("build", help="check every proof, and write DIR/_build/html")
    build.add_argument("folder", metavar="DIR", nargs="?", type=Path, default=Path())

    homework = commands.add_parser("homework", help="release or grade an assignment")
    actions = homework.add_subparsers(dest="action", required=True)
    release = actions.add_parser("release", help="write the students' notebooks")
    grade = actions.add_parser("grade", help="write grades, feedback and pages for marking")
    for action in (release, grade):
        action.add_argument("name", metavar="ASSIGNMENT", help="such as hw1")
        action.add_argument("--course", metavar="DIR", type=Path, required=True, help="its folder")
    add = release.add_argument
    add("--roster", metavar="FILE", type=Path, help="a CSV file; each student gets own numbers")
    add("--source", metavar="DIR", type=Path, help="the folder of your own masters")
    add = grade.add_argument
    add("submissions", metavar="SUBMISSIONS", nargs="?", type=Path, help="a folder or a zip")
    add("--marks", metavar="FILE", type=Path, help="a CSV file of marks given by hand")
    add("--seconds", type=_at_least(1), default=30, help="the time for one cell (30)")
    add("--megabytes", type=_at_least(512), default=2048, help="one submission's memory (2048)")
    add("--again", action="store_true", help="also run submissions that have not changed")
    return parser


def _at_least(least: int) -> Callable[[str], int]:
    def whole_number(text: str) -> int:
        if not (text.isdecimal() and least <= int(text) <= 10**6):
            raise argparse.ArgumentTypeError(f"give a whole number from {least} to 1000000")
        return int(text)

    return whole_number


def _homework(options: argparse.Namespace) -> int:
    if not all(map(find_spec, ("nbgrader", "nbclient", "psutil"))):
        return _fail(
            'this needs the instructor extra: in the clone, run pip install ".[instructor]"'
        )
    from .homework import HomeworkError
    from .homework.grade import grade
    from .homework.release import release
    from .homework.workers import Limits

    name = options.name.removesuffix(".ipynb")
    try:
        if options.action == "release":
            release(name, options.course, options.roster, options.source)
        else:
            limits = Limits(options.seconds, options.megabytes)
            grade(name, options.submissions, options.course, options.marks, limits, options.again)
    except HomeworkError as error:
        return _fail(str(error))
    except OSError as error:
        return _fail(f"{error.filename2 or error.filename}: {error.strerror}")
    except KeyboardInterrupt:
        _fail("interrupted. Nothing is lost: run the same command again to go on.")
        return 130
    return 0


def _build(folder: Path) -> int:
    if find_spec("jupyter_book") is None:
        return _fail('building needs the book extra: in the clone, run pip install ".[book]"')
    from .book import prepare
    from .chapters import BuildError, require_configuration, without_colours

    site = folder / "_build" / "html"
    try:
        require_configuration(folder)
        # No page of an earlier build may go on saying "proved" after this one has failed.
        shutil.rmtree(site, ignore_errors=True)
        # The extension prepares the book too, but Sphinx would bury an error in its own traceback.
        prepare(folder)
    except BuildError as error:
        return _fail(str(error))
    jupyter_book = [sys.executable, "-c", "from jupyter_book.cli.main import main; main()"]
    strict = ["--warningiserror", "--nitpick", "--keep-going", "--all", "--quiet"]
    run = subprocess.run([*jupyter_book, "build", str(folder), *strict], capture_output=True)
    if run.returncode:
        shutil.rmtree(site, ignore_errors=True)
        return _fail("Sphinx failed.\n" + without_colours(run.stderr.decode(errors="replace")))
    print(f"The book is in {site / 'index.html'}")
    return 0


def _fail(message: str) -> int:
    print(f"learnbounds: {message}", file=sys.stderr)
    return 1
