"""What a course platform says of a file, in its name or beside it. Students cannot write that."""

import re
from collections.abc import Iterator, Mapping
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
class Address:
    """What goes before the name of a file that is sent back. Of two, the later upload is kept."""

    prefix: str
    upload: int = 0
    # Canvas renames the file after that upload, so a notebook opens only if that was an .ipynb.
    opens: bool = True


@dataclass(frozen=True)
class Download:
    """`number` names an account. `platform` is "canvas", "moodle", or "" for any other."""

    platform: str = ""
    name: str = ""
    number: str = ""
    # The student's own name for the file, if the platform has added to it.
    file: str = ""
    upload: int | None = None
    late: bool = False
    # What may be an id, a login or an address, best first.
    tokens: tuple[str, ...] = ()
    # The id that the name shows, if any; and once the file is matched, the student's.
    id: str = ""
    reply_to: Address | None = None
    # Whether it was matched so that another account could be taken for this student.
    by_name: bool = False
    remark: str = ""

    @property
    def details(self) -> dict[str, str]:
        """As a roster would have them."""
        return {f"{self.platform}_id": self.number} if self.platform and self.number else {}


def downloads(upload: Upload) -> Iterator[Download]:
    """The readings of a file's path. The outermost comes first: students name what is inside."""
    for part in upload.parts:
        is_file = part is upload.parts[-1]
        if found := _MOODLE.fullmatch(part):
            name, number, file = found["name"], found["number"], found["file"] if is_file else ""
            # Moodle reads the second field of a reply's name as the participant.
            address = Address(f"{_letters(name)}_{number}_assignsubmission_file_")
            yield Download("moodle", name, number, file, id=number, reply_to=address)
        if is_file and (found := _CANVAS.fullmatch(part)):
            yield _canvas(**found.groupdict(""))
        if found := _STAMPED.fullmatch(part):
            yield _stamped(found, found["file"] if is_file else "")


def _letters(name: str) -> str:
    return "".join(x if x.isalpha() else " " for x in name).strip() or "student"


def _canvas(name: str, late: str, number: str, upload: str, file: str) -> Download:
    """Canvas reads the first two numbers of a reply's name as a student and a file of theirs."""
    order, prefix = int(upload or 0), f"{_letters(name).replace(' ', '')}_{number}_{upload}_"
    address = Address(prefix, order, file.lower().endswith(".ipynb")) if order else None
    return Download("canvas", name, number, file, order or None, bool(late), (), number, address)


def _stamped(found: re.Match[str], file: str) -> Download:
    who, separator = found["who"], "_" if found["digits"] else " - "
    fields = who.split(separator)
    # The id is last, or before one more field: Blackboard's "attempt", or Brightspace's name. It
    # may itself hold the separator. What comes before it is a title, which may look like an id.
    ends = [n for n in (len(fields) - 1, len(fields)) if n > 0]
    tokens = tuple(separator.join(fields[start:end]) for end in ends for start in range(end))
    account = re.match(r"(\d+)-\d+ - ", who)
    id = account[1] if account else fields[-2] if fields[-1] == "attempt" and fields[:-2] else ""
    name, order = "" if found["digits"] else fields[-1], _order(found["digits"] or found["words"])
    return Download("", name, who, file, order, tokens=tokens, id=id)


def _order(time: str) -> int | None:
    time = re.sub(r" (\d{3})\b", r" 0\1", re.sub(r"[,:]", "", time))  # 105 is five past one
    for layout in _TIMES:
        with suppress(ValueError):
            return int(f"{datetime.strptime(time, layout):%Y%m%d%H%M%S}")
    return None


def read_manifest(uploads: list[Upload]) -> tuple[list[Upload], dict[str, list[Download]]]:
    """The other files, and Gradescope's list of submitters. One in a submission is a student's."""
    for upload in (x for x in uploads if x.parts[-1] == MANIFEST):
        depth = len(upload.parts) - 1
        if all(x.parts[:depth] == upload.parts[:depth] for x in uploads):
            try:
                # This loader makes only text, lists and tables, so 007 stays 007.
                listed = yaml.load(upload.read(), Loader=yaml.BaseLoader).items()
                people = {x: [*map(_submitter, y[":submitters"] or [{}])] for x, y in listed}
                return [x for x in uploads if x is not upload], people
            except (HomeworkError, yaml.YAMLError, LookupError, TypeError, AttributeError) as error:
                raise HomeworkError(
                    f"{upload.label} does not say who handed in what ({str(error)[:100]}). "
                    "Export the submissions again, or name each file ID.ipynb."
                ) from None
    return uploads, {}


def _submitter(person: Mapping[str, str]) -> Download:
    name = person.get(":name", "")
    tokens = tuple(filter(None, (person.get(":sid"), person.get(":email"))))
    return Download("", name, " ".join(tokens) or name, tokens=tokens, id=[*tokens, ""][0])
