"""Running the Tesseract OCR program, and reading its hOCR output."""

import os
import shutil
import subprocess
import threading
from typing import NamedTuple
from xml.etree import ElementTree

from turnto.importers.printed.lines import Unreadable
from turnto.words import one_line

HOW_TO_INSTALL = (
    "To read a scan, install the OCR program Tesseract, then add the book again with `--replace`. "
    "On Debian or Ubuntu: `sudo apt install tesseract-ocr`. "
    "On Fedora: `sudo dnf install tesseract`. On macOS: `brew install tesseract`. "
    "On Windows: `winget install UB-Mannheim.TesseractOCR`, and then put its folder on your PATH"
)
SECONDS_FOR_A_PAGE = 600
_LINE_CLASSES = ("ocr_line", "ocr_header", "ocr_caption", "ocr_textfloat")


class Box(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int


class SeenWord(NamedTuple):
    box: Box
    text: str
    confidence: float
    """From 0 to 100."""


class SeenLine(NamedTuple):
    """A line as Tesseract saw it. All is in pixels, from the picture's top left."""

    words: list[SeenWord]
    baseline: float
    """At the line's left end."""
    slope: float
    size: float
    """From the top of its tall letters to the foot of their tails."""


def is_installed() -> bool:
    return shutil.which("tesseract") is not None


class Tesseract:
    """Runs one process for each picture. Any thread may call it, and `stop` ends them all."""

    def __init__(self) -> None:
        self._running: set[subprocess.Popen[bytes]] = set()
        self._lock = threading.Lock()
        self._stopped = False

    def languages(self) -> list[str]:
        """The names of the language data that is installed, such as `eng`."""
        names = self._run(["--list-langs"], b"").decode(errors="replace").splitlines()[1:]
        return [name for name in names if name != "osd"]

    def read_page(self, picture: bytes, language: str) -> list[SeenLine]:
        return [line for frame in self._read(picture, language, "--psm", "3") for line in frame]

    def read_numbers(self, frames: bytes, language: str) -> list[list[SeenLine]]:
        """Reads each frame of a TIFF as one number."""
        return self._read(frames, language, "--psm", "7", "-c", "tessedit_char_whitelist=0123456789")

    def stop(self) -> None:
        with self._lock:
            self._stopped = True
            for process in self._running:
                process.kill()

    def _read(self, picture: bytes, language: str, *options: str) -> list[list[SeenLine]]:
        arguments = ["stdin", "stdout", "-l", language, "--dpi", "300", "-c", "tessedit_create_hocr=1", *options]
        try:
            root = ElementTree.fromstring(self._run(arguments, picture))
            return [
                [line for part in frame.iter() if part.get("class") in _LINE_CLASSES and (line := _line(part)).words]
                for frame in root.iterfind(".//*[@class='ocr_page']")
            ]
        except (ElementTree.ParseError, KeyError, ValueError):
            raise Unreadable("Tesseract's answer could not be understood. It must be version 4.1 or later") from None

    def _run(self, arguments: list[str], given: bytes) -> bytes:
        # Its own threads only get in each other's way when every core has a page.
        environment, pipe = os.environ | {"OMP_THREAD_LIMIT": "1"}, subprocess.PIPE
        with self._lock:
            if self._stopped:
                raise Unreadable("Tesseract was stopped")
            try:
                process = subprocess.Popen(
                    ["tesseract", *arguments], stdin=pipe, stdout=pipe, stderr=pipe, env=environment
                )
            except OSError as error:
                raise Unreadable(f"Tesseract could not be started: {error.strerror}") from None
            self._running.add(process)
        with process:
            try:
                output, complaint = process.communicate(given, SECONDS_FOR_A_PAGE)
            except subprocess.TimeoutExpired:
                raise Unreadable(f"Tesseract spent over {SECONDS_FOR_A_PAGE // 60} minutes on one page") from None
            finally:
                process.kill()
                with self._lock:
                    self._running.discard(process)
        if process.returncode:
            cause = one_line(complaint.decode(errors="replace"))[-200:].rstrip(". ")
            raise Unreadable(f"Tesseract failed: {cause or f'it ended with status {process.returncode}'}")
        return output


def _line(element: ElementTree.Element) -> SeenLine:
    words = []
    for part in element.iterfind("*[@class='ocrx_word']"):
        if text := one_line("".join(part.itertext())).strip():
            facts = _facts(part)
            words.append(SeenWord(Box(*map(int, facts["bbox"])), text, float(facts["x_wconf"][0])))
    facts = _facts(element)
    box, (slope, rise) = Box(*map(int, facts["bbox"])), map(float, facts.get("baseline", (0, 0)))
    return SeenLine(words, box.bottom + rise, slope, float(facts["x_size"][0]))


def _facts(element: ElementTree.Element) -> dict[str, list[str]]:
    """An hOCR element's properties, which its title gives as `bbox 1 2 3 4; x_size 5`."""
    return {name: values for name, *values in map(str.split, element.attrib["title"].split(";"))}
