"""What a course platform says of a file, in its name or beside it. Students cannot write that."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime

import yaml

from .. import HomeworkError
from .files import Upload

_MOODLE = re.compile(r"(?P<name>.*?)_(?P<number>[0-9]+)_assignsubmission_[a-z]+_?(?P<file>.*)")
# The look-aheads keep a date, as in draft_2026_10_15_final.ipynb, from passing for two numbers.
_CANVAS = re.compile(
    r"(?P<name>(?:(?!_\d+_).)*?)_(?:(?P<late>LATE|late)_)?"
    r"(?!20\d\d_\d\d?_\d\d?\D)(?P<number>[1-9][0-9]*)_"
    r"(?:(?P<upload>[0-9]{1,20})_(?!attempt_20\d\d-)(?P<file>.+)|(?:text|link)\.html)"
)
# Any other platform: fields that say who, then the time, then the student's own name for the file.
_STAMPED = re.compile(
    r"(?P<who>.+?)(?:_(?P<digits>20\d\d(?:-\d\d){5})_?"
    r"| ?- (?P<words>(?=[^-]*\b20\d\d\b)[^-_]+?\d(?: ?[APap]\.?[Mm]\.?)?)(?: - |$))(?P<file>.*)"
)
_TIMES = ("%Y-%m-%d-%H-%M-%S", "%b %d %Y %I%M %p", "%d %B %Y %I%M %p", "%d %B %Y %H%M")
MANIFEST = "submission_metadata.yml"


@dataclass(frozen=True)
class Download:
    """`number` names an account, and `detail` is the roster's key for that, if it has one."""

    detail: str
    name: str
    number: str
    file: str
    upload: int | None = None
    late: bool = False
    # What may be an id, a login or an address, best first.
    tokens: tuple[str, ...] = ()
    # The id to use if there is no roster, if the name shows one.
    id: str = ""


def downloads(upload: Upload, manifest: Mapping[str, Download]) -> Iterator[Download]:
    """The readings of a file's path. The outermost comes first: students name what is inside."""
    for part in upload.parts:
        is_file = part is upload.parts[-1]
        if listed := manifest.get(part):
            yield Download(**{**vars(listed), "file": upload.parts[-1]})
        if found := _MOODLE.fullmatch(part):
            file = found["file"] if is_file else upload.parts[-1]
            yield Download("moodle_id", found["name"], found["number"], file, id=found["number"])
        if is_file and (found := _CANVAS.fullmatch(part)):
            order = int(found["upload"]) if found["upload"] else None
            name, number, file = found["name"], found["number"], found["file"] or ""
            yield Download("canvas_id", name, number, file, order, bool(found["late"]), id=number)
        if found := _STAMPED.fullmatch(part):
            yield _stamped(found, found["file"] if is_file else upload.parts[-1])


def _stamped(found: re.Match[str], file: str) -> Download:
    who, separator = found["who"], "_" if found["digits"] else " - "
    fields = who.split(separator)
    # The id is last, or before one more field: Blackboard's "attempt", or Brightspace's name. It
    # may itself hold the separator. What comes before it is a title, which may look like an id.
    ends = [n for n in (len(fields) - 1, len(fields)) if n > 0]
    tokens = tuple(separator.join(fields[start:end]) for end in ends for start in range(end))
    account = re.match(r"(\d+)-\d+ - ", who)
    id = account[1] if account else fields[-2] if fields[-1] == "attempt" and fields[:-2] else ""
    name = "" if found["digits"] else fields[-1]
    return Download(
        "", name, who, file, _order(found["digits"] or found["words"]), False, tokens, id
    )


def _order(time: str) -> int | None:
    time = re.sub(r" (\d{3})\b", r" 0\1", re.sub(r"[,:]", "", time))  # 105 is five past one
    for layout in _TIMES:
        with suppress(ValueError):
            return int(f"{datetime.strptime(time, layout):%Y%m%d%H%M%S}")
    return None


def read_manifest(uploads: Sequence[Upload]) -> tuple[Upload | None, dict[str, Download]]:
    """Gradescope's list of who handed in what. One that lies inside a submission is a student's."""
    for upload in (x for x in uploads if x.parts[-1] == MANIFEST):
        depth = len(upload.parts) - 1
        if all(x.parts[:depth] == upload.parts[:depth] for x in uploads):
            try:
                # This loader makes only text, lists and tables, so 007 stays 007.
                listed = yaml.load(upload.read(), Loader=yaml.BaseLoader)
                return upload, {x: _listed(y[":submitters"]) for x, y in listed.items()}
            except (HomeworkError, yaml.YAMLError, LookupError, TypeError, AttributeError) as error:
                raise HomeworkError(
                    f"{upload.label} does not say who handed in what ({str(error)[:100]}). "
                    "Export the submissions again, or name each file ID.ipynb."
                ) from None
    return None, {}


def _listed(submitters: Sequence[Mapping[str, str]]) -> Download:
    names = " and ".join(x.get(":name", "") for x in submitters)
    keys = (":sid", ":email") if len(submitters) == 1 else ()  # a group is no one student
    tokens = tuple(filter(None, (submitters[0].get(key) for key in keys)))
    return Download("", names, " ".join(tokens) or names, "", tokens=tokens, id=[*tokens, ""][0])
