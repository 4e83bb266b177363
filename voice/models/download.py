"""Downloads one file, going on from whatever an earlier attempt left."""

import hashlib
from collections.abc import Callable
from http import HTTPStatus
from pathlib import Path

import requests

# Seconds to connect, and to wait for the next bytes. A table with no internet should not be kept waiting.
TIMEOUT = (4, 60)
CHUNK = 2**16


class Unreachable(Exception):
    """The rest of the file cannot be had now. What has come is kept."""


class WrongChecksum(Exception):
    """What came was not the file, and is thrown away."""


def download(url: str, checksum: str, file: Path, on_size: Callable[[int], None]) -> None:
    """`file` appears only when it is whole. `on_size` is told the bytes so far, and may raise to stop."""
    if file.exists():
        return
    file.parent.mkdir(parents=True, exist_ok=True)
    part = file.with_name(f"{checksum}.part")
    part.touch()
    while True:
        had = part.stat().st_size
        on_size(had)
        try:
            _append(url, part, on_size)
            break
        except requests.RequestException as error:
            if part.stat().st_size <= had:  # else the line only dropped, and is worth another try at once
                raise Unreachable from error
    with part.open("rb") as whole:
        is_right = hashlib.file_digest(whole, "sha256").hexdigest() == checksum
    if not is_right:
        part.unlink()
        raise WrongChecksum
    part.rename(file)


def _append(url: str, part: Path, on_size: Callable[[int], None]) -> None:
    headers = {"Range": f"bytes={part.stat().st_size}-", "Accept-Encoding": "identity"}
    with requests.get(url, headers=headers, stream=True, timeout=TIMEOUT) as response:
        if response.status_code == HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE:  # there is no more
            return
        response.raise_for_status()
        with part.open("ab" if response.status_code == HTTPStatus.PARTIAL_CONTENT else "wb") as growing:
            for chunk in response.iter_content(CHUNK):
                growing.write(chunk)
                on_size(growing.tell())
