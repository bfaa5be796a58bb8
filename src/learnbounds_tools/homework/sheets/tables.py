"""Tables, read as people save them and written so that a spreadsheet runs nothing."""

import codecs
import csv
import io
import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import islice
from pathlib import Path

from bs4 import UnicodeDammit

from .. import HomeworkError

MAX_BYTES = 10_000_000
HEADER_WITHIN = 50
FAULTS_SHOWN = 20
_RECODE = "Save it as CSV (UTF-8), or name its encoding, as in --encoding cp1250."

# A cell may also begin after a semicolon or a tab, where the spreadsheet splits on those.
_CELL_START = r"(^|[;\t])"
_FORMULA = r"(?='*[ \r\n\"]*[-=+@＝＋－＠]|^\t)"
_NEUTRALISE = re.compile(_CELL_START + _FORMULA)
_RESTORE = re.compile(_CELL_START + "'" + _FORMULA)
_DIGITS_AS_TEXT = re.compile(r"""'(\d+)|="(\d+)\"""")


@dataclass(frozen=True)
class Line:
    """One cell for each column, and in `extra` any text beyond the last heading."""

    line: int
    cells: list[str]
    extra: list[str]


@dataclass(frozen=True)
class Table:
    """The headings, on line `line`, and the rows under them that are not blank."""

    line: int
    headings: list[str]
    rows: list[Line]
    separator: str

    @cached_property
    def keys(self) -> list[str]:
        return [key(heading) for heading in self.headings]

    def columns(self, keys: Iterable[str]) -> list[int]:
        """The columns that have one of these keys, in the order of `keys`."""
        return [i for wanted in keys for i, found in enumerate(self.keys) if found == wanted]

    def unread(self, read: Collection[int | None]) -> str:
        """The headings of the other columns that hold anything."""
        filled = {i for row in self.rows for i, cell in enumerate(row.cells + row.extra) if cell}
        names = {i: repr(heading) for i, heading in enumerate(self.headings) if heading}
        return ", ".join(names.get(i, f"column {i + 1}") for i in sorted(filled.difference(read)))


def key(heading: str) -> str:
    """A heading without its case, accents, spaces and punctuation.

    >>> key(" E-mail address")
    'emailaddress'
    """
    return "".join(c for c in unicodedata.normalize("NFKD", heading).casefold() if c.isalnum())


def read_table(
    path: Path,
    ids: Collection[str],
    others: Collection[str],
    encoding: str = "",
    notes: list[str] | None = None,
) -> Table:
    """The table whose header has one of the keys `ids`, and as many known keys as any row.

    `encoding` is that of a file that is not Unicode. `notes` is told which one was used.
    """
    text = _text(path, encoding, [] if notes is None else notes)
    declared = re.match(r'"?sep=([^\r\n])', text, re.IGNORECASE)
    headers = {}
    for separator in declared[1] if declared else ",;\t":
        with suppress(csv.Error):
            for line, _, cells in islice(_records(text, separator), HEADER_WITHIN):
                if not (keys := set(map(key, cells))).isdisjoint(ids):
                    headers[separator, line] = len(keys & {*ids, *others}), -line, len(keys)
    if not headers:
        raise HomeworkError(
            f"{path}: no header with an id column in the first {HEADER_WITHIN} rows. Put a row of "
            "headings such as `id,name` above the data, separated by commas, semicolons or tabs, "
            "or name the id's column with --id-column."
        )
    return _table(path, text, *max(headers, key=headers.__getitem__))


def refuse(path: Path, faults: Sequence[tuple[int, str]]) -> None:
    """Raise one error that lists the faults by line, if there are any."""
    if faults:
        ordered = sorted(faults, key=lambda fault: fault[0])
        lines = [f"  line {line}: {fault}" for line, fault in ordered[:FAULTS_SHOWN]]
        if len(faults) > FAULTS_SHOWN:
            lines.append(f"  and {len(faults) - FAULTS_SHOWN} more")
        raise HomeworkError("\n".join([f"{path} was not used. Mend it and run again:", *lines]))


def _text(path: Path, encoding: str, notes: list[str]) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise HomeworkError(f"{path} cannot be read: {error.strerror}.") from error
    if len(data) > MAX_BYTES:
        raise HomeworkError(
            f"{path} is larger than {MAX_BYTES // 10**6} MB. "
            "Check that it is the right file, and save only the columns in use."
        )
    try:
        wanted = codecs.lookup(encoding or "cp1252").name
    except LookupError:
        raise HomeworkError(f"--encoding {encoding} is unknown: give one such as cp1250") from None
    decoded = UnicodeDammit(data, user_encodings=["utf-8", wanted])
    text, used = decoded.unicode_markup or "", decoded.original_encoding or "utf-8"
    if "\0" in text or text.startswith(("PK\x03\x04", "%PDF")):
        raise HomeworkError(
            f"{path} is a workbook or another binary file. Open it and save it as CSV (UTF-8)."
        )
    if data and (decoded.contains_replacement_characters or not used.startswith(("utf", wanted))):
        raise HomeworkError(f"{path} is neither Unicode nor {wanted}. {_RECODE}")
    if text and not used.startswith("utf"):
        sample = next((x for x in re.split(r'[,;\t\r\n"]', text) if not x.isascii()), "")[:40]
        notes.append(
            f"{path} is not Unicode, and was read in the encoding {used}, which gives {sample!r}. "
            f"Is that wrong? {_RECODE}"
        )
    return text


def _records(text: str, separator: str) -> Iterator[tuple[int, int, list[str]]]:
    """Each record that is not blank, with its first and last line."""
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    first = 1
    for record in reader:
        cells = [_cell(cell) for cell in record]
        if any(cells):
            yield first, reader.line_num, cells
        first = reader.line_num + 1


def _cell(text: str) -> str:
    text = text.replace("\ufeff", "").replace("\u200b", "").replace("\r\n", "\n").strip()
    if digits := _DIGITS_AS_TEXT.fullmatch(text):
        return digits[1] or digits[2]
    return unicodedata.normalize("NFC", _RESTORE.sub(r"\1", text))


def _table(path: Path, text: str, separator: str, header_line: int) -> Table:
    lines = io.StringIO(text, newline="").readlines()
    headings: list[str] = []
    rows = []
    done = 0
    try:
        for first, last, cells in _records(text, separator):
            if last > first:
                # A quotation mark left open swallows the rows under it; only strict mode notices.
                span = lines[first - 1 : last]
                list(csv.reader(span, delimiter=separator, skipinitialspace=True, strict=True))
            done = last
            while not cells[-1]:
                cells.pop()
            if first == header_line:
                headings = cells
            elif first > header_line and cells != headings:
                width = len(headings)
                rows.append(Line(first, (cells + [""] * width)[:width], cells[width:]))
    except csv.Error as error:
        start = next(n for n, line in enumerate(lines, 1) if n > done and line.strip())
        raise HomeworkError(
            f"{path}, line {start}: a cell does not end ({error}). Close its quotation mark."
        ) from error
    return Table(header_line, headings, rows, separator)


def decimal(number: Fraction) -> str:
    """A plain decimal, to at most six places.

    >>> decimal(Fraction(5, 2)), decimal(Fraction(100)), decimal(Fraction(2, 3))
    ('2.5', '100', '0.666667')
    """
    millionths = round(number * 10**6)
    whole, part = divmod(abs(millionths), 10**6)
    return f"{'-' if millionths < 0 else ''}{whole}.{part:06}".rstrip("0").rstrip(".")


def csv_bytes(rows: Iterable[Sequence[str | Fraction | None]], *, bom: bool = True) -> bytes:
    """The rows as UTF-8 CSV. Excel needs the byte-order mark; Canvas and Moodle do not.

    Text that would be a formula gets a leading apostrophe, which `read_table` takes off.
    """
    out = io.StringIO()
    csv.writer(out).writerows([_written(cell) for cell in row] for row in rows)
    return out.getvalue().encode("utf-8-sig" if bom else "utf-8", errors="replace")


def _written(cell: str | Fraction | None) -> str:
    if cell is None:
        return ""
    if isinstance(cell, str):
        return _NEUTRALISE.sub(r"\1'", cell.replace("\0", ""))
    return decimal(cell)
