"""A pack as a spreadsheet's rows, or as a plain list."""

import csv
import io
import re
from itertools import takewhile, zip_longest
from typing import TypeAlias

from narrator.files import letters
from narrator.refusal import Refusal
from narrator.words import Line

Rows: TypeAlias = dict[int, list[str]]
"""The cells of each line that holds any, by its number."""

NAME_KEYS = ("name", "location", "place", "title", "locationname", "placename", "locations", "places")
JOB_KEY = re.compile(r"(job|role)(s|\d*)")
BULLET = re.compile(r"(?m)^[ \t]*([-*\u2022]|\d+[.)])[ \t]+")
MOST_LINES = 5000
TITLE_ROWS = 5


def entries(text: str, is_sheet: bool) -> list[tuple[Line, object]]:
    """Each location with its line, in the shape of a pack's file."""
    if (lines := text.count("\n")) > MOST_LINES:
        raise Refusal(Line("own_pack.too_many_lines", most=MOST_LINES, count=lines))
    text = re.sub(r"(?mi)\Asep=.$|^[ \t]*#[ #].*", "", text)  # Excel's hint, and comments
    rows = _rows(text if is_sheet else BULLET.sub("", text), is_sheet)
    headings = _take_headings(rows)
    first = _name_column(rows, headings)
    return [
        (Line("own_pack.line", number=line), _entry(cells, headings, first)) for line, cells in rows.items()
    ]


def _rows(text: str, is_sheet: bool) -> Rows:
    separator = _separator(text, is_sheet)
    if separator == "," and not is_sheet:  # "Mill: Miller, Carter"
        text = re.sub(r"(?m)^([^,:\n]*): ", r"\1,", text)
    if separator is None:
        return {number: [line] for number, line in enumerate(text.split("\n"), 1) if line.strip()}
    reader, rows = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True), {}
    try:
        for row in reader:
            if any(cells := [cell.strip() for cell in row]):
                rows[reader.line_num] = cells
    except csv.Error as error:
        raise Refusal(Line("files.syntax", kind="CSV", why=str(error))) from None
    return rows


def _separator(text: str, is_sheet: bool) -> str | None:
    """The mark that is on the most lines. In a plain list, one that is on only a few is part of a name."""
    lines = [line for line in map(str.strip, re.sub('"[^"]*"', "x", text).split("\n")) if line]
    share = {mark: sum(mark in line for line in lines) for mark in "\t;|,"}
    best = max(share, key=share.__getitem__)
    return best if is_sheet or share[best] > len(lines) / 2 else None


def _take_headings(rows: Rows) -> list[str]:
    """Removes the row of headings, if there is one, and any title."""
    top = list(rows)[:TITLE_ROWS]
    width = {line: sum(map(bool, rows[line])) for line in top}
    for count, line in reversed(list(enumerate(top, 1))):
        words = list(map(letters, rows[line]))
        under_titles = all(width[above] < max(width[line], 2) for above in top[: count - 1])
        if under_titles and _are_headings([word for word in words if word], rows[max(rows)]):
            break
    else:  # a title is then known by having no jobs where locations do, and by the gap under it
        words, count = [], len(list(takewhile(lambda line: width[line] == 1, top)))
        if count == len(top) or top[count - 1] + 1 in rows:
            return []
    for line in top[:count]:
        del rows[line]
    return words


def _are_headings(words: list[str], last_row: list[str]) -> bool:
    """In English, or in any language where they count up, as "Ort; Rolle 1; Rolle 2", and jobs do not."""
    if set(words) & set(NAME_KEYS):
        return words[0] in NAME_KEYS or words[0] == "id" or any(map(JOB_KEY.fullmatch, words))
    if len(words) > 1 and all(map(JOB_KEY.fullmatch, words)):
        return True
    stem = words[1].removesuffix("1") if len(words) > 2 else ""
    count_up = words[1:] == [f"{stem}{number}" for number in range(1, len(words))]
    return bool(stem) and count_up and not any(stem in letters(cell) for cell in last_row[1:2])


def _name_column(rows: Rows, headings: list[str]) -> int:
    """The one that is headed so, or else the first that holds neither jobs nor the rows' numbers."""
    for key in NAME_KEYS:
        if key in headings:
            return headings.index(key)
    columns = enumerate(zip(*rows.values(), strict=False))
    worded = [at for at, cells in columns if "".join(cells).strip("0123456789")]
    return next((at for at in worded if not JOB_KEY.fullmatch("".join(headings[at : at + 1]))), len(headings))


def _entry(cells: list[str], headings: list[str], first: int) -> dict[str, object]:
    """Where some columns are headed as jobs, those headed otherwise are notes."""
    has_job_columns = any(map(JOB_KEY.fullmatch, headings))
    jobs = [
        cell
        for column, (heading, cell) in enumerate(zip_longest(headings, cells, fillvalue=""))
        if cell and (JOB_KEY.fullmatch(heading) or (column > first and not (heading and has_job_columns)))
    ]
    in_one_cell = len(jobs) == 1 and {"jobs", "roles"} & set(headings)
    return {"name": "".join(cells[first : first + 1]), "jobs": jobs[0] if in_one_cell else jobs}
