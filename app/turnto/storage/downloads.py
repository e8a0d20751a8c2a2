"""Downloading Lone Wolf books from Project Aon, or from a mirror with its layout."""

import math
import os
import re
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self
from urllib.request import getproxies, proxy_bypass

import httpx

from turnto import __version__
from turnto.book import series
from turnto.book.reading import MAX_TEXT_BYTES
from turnto.book.series import Volume
from turnto.errors import FileError, Stopped, TurntoError, WrongCall, reason_of
from turnto.importers.aon import import_aon, licence_text
from turnto.storage import adding, input_files
from turnto.storage.adding import Added, Batch
from turnto.storage.library import Progress
from turnto.words import counted

AON_ROOT = "https://www.projectaon.org/data/trunk"
LICENCE_PAGE = "https://www.projectaon.org/en/Main/License"
LICENCE_IN_BRIEF = f"It lets you keep a copy for your own use, and forbids passing it on: {LICENCE_PAGE}"
SECONDS_OF_SILENCE = 15
SECONDS_A_FILE = 120
MOST_SECONDS_TO_WAIT = 60
_USUAL_WAIT = 5
_MOST_TRIES = 3
_PICTURE_SIGNATURES = (b"\x89PNG", b"GIF8", b"\xff\xd8")


class DownloadFailed(TurntoError):
    pass


class Unreachable(DownloadFailed):
    """The server does not answer, so there is no use in asking it for more."""


class Busy(Unreachable):
    def __init__(self, seconds: int) -> None:
        super().__init__(f"the server is busy, and asks for a wait of {counted(seconds, 'second')}.")
        self.seconds = seconds


def default_root() -> str:
    """The address to download from: `TURNTO_MIRROR` if that is set, or else Project Aon's."""
    return os.environ.get("TURNTO_MIRROR") or AON_ROOT


def volumes_named(names: Iterable[str]) -> list[Volume]:
    """The books meant by numbers and spans, such as `1` and `3-5`."""
    known = series.volumes()
    numbers: list[int] = []
    for name in " ".join(names).replace(",", " ").split() or [""]:
        span = re.fullmatch(r"(\d{1,3})(?:[-–](\d{1,3}))?", name)
        if not span or not 1 <= int(span[1]) <= int(span[2] or span[1]) <= len(known):
            raise WrongCall(f"‘{name}’ names no book. Give a number from 1 to {len(known)}, or a span such as 1-5.")
        numbers += range(int(span[1]), int(span[2] or span[1]) + 1)
    return [known[number - 1] for number in dict.fromkeys(numbers)]


def licence(root: str) -> str:
    """The text of Project Aon's licence, or its gist and its address if it cannot be fetched."""
    with Mirror(root) as mirror, suppress(TurntoError):
        # The address is an entity from a file that is not fetched.
        raw = mirror.fetch("en/xml/license.inc").replace(b"&link.license;", LICENCE_PAGE.encode())
        if text := licence_text(raw, Path("license.inc")):
            return text
    return f"Project Aon's licence could not be fetched, so read it on their site. {LICENCE_IN_BRIEF}"


def download_all(volumes: list[Volume], root: str, progress: Progress) -> Batch:
    batch = Batch()
    with Mirror(root) as mirror:
        for place, volume in enumerate(volumes):
            try:
                batch.added.append(mirror.download(volume, adding.share_of_progress(progress, place, len(volumes))))
            except DownloadFailed as error:
                batch.fail(str(error))
                if isinstance(error, Unreachable):
                    break
            except Stopped:
                batch.stop()
                break
    return batch


class Mirror:
    """A server with Project Aon's layout. It is asked for one file at a time, each within a time limit."""

    def __init__(self, root: str) -> None:
        self.root = root.rstrip("/")
        agent = {"User-Agent": f"turnto/{__version__}"}
        try:
            self._client = httpx.Client(
                timeout=SECONDS_OF_SILENCE, follow_redirects=True, headers=agent, transport=_transport(root)
            )
        except (ImportError, ValueError, OSError, httpx.InvalidURL) as error:
            mend = "Download the book from projectaon.org and run: turnto add FILE"
            raise Unreachable(f"The proxy or certificate settings cannot be used ({error}). {mend}") from None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._client.close()

    def download(self, volume: Volume, progress: Progress) -> Added:
        """Downloads a book and its pictures, and adds it to the library once the text is whole and the right one."""
        name = f"en/xml/{volume.code}.xml"
        by_hand = (
            f"To add it by hand, download {volume.code}.xml from projectaon.org and run: turnto add {volume.code}.xml"
        )
        try:
            progress(0, 1)
            with TemporaryDirectory() as scratch:
                return self._download(volume, name, Path(scratch), progress)
        except (DownloadFailed, FileError, OSError) as error:
            kind = Unreachable if isinstance(error, Unreachable) else DownloadFailed
            failure = f"{volume.title} was not downloaded from {self.root}/{name}: {_cause(error)}"
            raise kind(f"{failure} {by_hand}") from None

    def _download(self, volume: Volume, name: str, scratch: Path, progress: Progress) -> Added:
        text = self.fetch(name, lambda: progress(0, 1))
        if re.match(rb"(?is)[^<]*(<\?xml[^>]*>\s*)?(<!--.*?-->\s*)*<(!doctype )?html", text[:2000]):
            raise DownloadFailed("the server sent a web page instead. The network may want you to sign in.")
        book = import_aon(scratch / name, text)
        if book.id != volume.id:
            raise DownloadFailed(f"the file holds another book, {book.title}.")
        _put(scratch / name, text)
        pictures, fetched = input_files.picture_files(book), 0
        with suppress(Unreachable):
            for done, picture in enumerate(pictures, 1):
                report = partial(progress, done, len(pictures) + 1)
                report()
                fetched += self._picture(f"en/png/lw/{volume.code}/ill/{picture}", scratch, report)
        added = adding.add(scratch / name)
        if not added.stored:
            raise DownloadFailed(added.doubts[0])
        if fetched < len(pictures):
            added.doubts.append(
                f"{counted(len(pictures) - fetched, 'picture')} could not be had. It plays without them."
            )
        return added

    def _picture(self, name: str, scratch: Path, while_waiting: Callable[[], None]) -> bool:
        """Downloads one picture, and returns whether that worked."""
        try:
            content = self.fetch(name, while_waiting)
        except Unreachable:
            raise
        except DownloadFailed:
            return False
        if content.startswith(_PICTURE_SIGNATURES):
            _put(scratch / name, content)
        return content.startswith(_PICTURE_SIGNATURES)

    def fetch(self, name: str, while_waiting: Callable[[], None] = lambda: None) -> bytes:
        """A file's content. A busy server is asked again when it says, and `while_waiting` may stop that."""
        for _ in range(_MOST_TRIES - 1):
            try:
                return self._fetch_once(name)
            except Busy as busy:
                if busy.seconds > MOST_SECONDS_TO_WAIT:
                    raise
                for _ in range(busy.seconds):
                    while_waiting()
                    time.sleep(1)
        return self._fetch_once(name)

    def _fetch_once(self, name: str) -> bytes:
        content, deadline = bytearray(), time.monotonic() + SECONDS_A_FILE
        try:
            with self._client.stream("GET", f"{self.root}/{name}") as response:
                if response.status_code == httpx.codes.TOO_MANY_REQUESTS or (
                    response.status_code == httpx.codes.SERVICE_UNAVAILABLE and "Retry-After" in response.headers
                ):
                    raise Busy(_seconds_to_wait(response.headers.get("Retry-After", "")))
                if response.status_code != httpx.codes.OK:
                    raise DownloadFailed(f"the server answered {response.status_code} {response.reason_phrase}.")
                for chunk in response.iter_bytes():
                    content += chunk
                    if len(content) > MAX_TEXT_BYTES:
                        raise DownloadFailed("the file is far too large.")
                    if time.monotonic() > deadline:
                        raise Unreachable("the file comes far too slowly.")
        except httpx.TimeoutException:
            raise Unreachable("the server did not answer in time.") from None
        except (httpx.ConnectError, httpx.UnsupportedProtocol, httpx.InvalidURL, ValueError, OverflowError) as error:
            raise Unreachable(f"the server cannot be reached ({error}).") from None
        except httpx.HTTPError as error:
            raise DownloadFailed(f"the download broke off ({error}).") from None
        return bytes(content)


def _seconds_to_wait(retry_after: str) -> int:
    """Reads a Retry-After header, which is a number of seconds or a date."""
    with suppress(ValueError, TypeError):
        if retry_after.isdecimal():
            return int(retry_after)
        return max(0, math.ceil((parsedate_to_datetime(retry_after) - datetime.now(UTC)).total_seconds()))
    return _USUAL_WAIT


def _transport(root: str) -> httpx.HTTPTransport:
    """Goes through the system's proxy. httpx would refuse `socks://`, which is how GNOME spells `socks5://`."""
    address, proxies = httpx.URL(root), getproxies()
    proxy = None if proxy_bypass(address.host) else proxies.get(address.scheme) or proxies.get("all")
    if proxy and "://" not in proxy:
        proxy = f"http://{proxy}"
    return httpx.HTTPTransport(proxy=proxy and proxy.replace("socks://", "socks5://", 1))


def _cause(error: Exception) -> str:
    if isinstance(error, OSError):
        return f"{reason_of(error)}."
    return error.cause if isinstance(error, FileError) else str(error)


def _put(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
