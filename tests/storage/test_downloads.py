import io
import os
import socket
import socketserver
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.cli.shell import refusal, turnto
from tests.importers.aon.tiny_xml import gamebook, picture
from turnto import api
from turnto.storage import downloads

SEVEN, EIGHT, PICTURE = "/en/xml/07cd.xml", "/en/xml/08tjoh.xml", "/en/png/lw/07cd/ill/chalk/ill1.png"
BOOK = gamebook(picture(), title="Castle Death")


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server = self.server
        server.asked.append(self.path)
        # A second request that came while this one waits would find the lock held.
        alone = server.busy.acquire(blocking=False)
        server.overlaps += not alone
        server.over.wait(0.02)
        if alone:
            server.busy.release()
        content = server.files.get(self.path)
        if server.waits:
            self.send_response(429)
            self.send_header("Retry-After", server.waits.pop())
            self.end_headers()
        elif content == "stall":
            server.over.wait(30)
        elif content is None:
            self.send_error(404)
        else:
            self.send_response(200)
            self.send_header("Content-Length", str(len(BOOK if content == "cut" else content)))
            self.end_headers()
            self.wfile.write(BOOK[:200] if content == "cut" else content)

    def log_message(self, *_):
        pass


class Keyboard(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def mirror(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.files = {SEVEN: BOOK, EIGHT: gamebook(title="The Jungle of Horrors"), PICTURE: b"\x89PNG and so on"}
        server.files["/en/xml/license.inc"] = b"<section><data><p>Keep it to yourself.</p></data></section>"
        server.asked, server.overlaps, server.busy, server.over = [], 0, threading.Lock(), threading.Event()
        server.waits = []
        server.get = ("get", "--from", f"http://127.0.0.1:{server.server_port}/")
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.over.set()
        server.shutdown()


def downloaded():
    return [book["id"] for book in api.books() if not book["bundled"]]


def test_books_and_pictures_come_one_request_at_a_time(mirror):
    result = turnto(*mirror.get, "7-8", "--accept-licence", "--json")
    assert (result.status, [one["id"] for one in result.json]) == (0, downloaded())
    assert (mirror.asked, mirror.overlaps) == ([SEVEN, PICTURE, EIGHT], 0)
    assert api.play("castle", quick=True).send("picture")["data"][0]["path"]


def test_with_no_terminal_the_licence_must_be_accepted_by_flag(mirror):
    assert "--accept-licence" in refusal(*mirror.get, "7")
    assert mirror.asked == []


@pytest.mark.parametrize(("answer", "status", "books"), [("y\n", 0, ["castle-death"]), ("\n", 1, [])])
def test_at_a_terminal_the_licence_is_shown_and_asked_about(mirror, answer, status, books):
    result = turnto(*mirror.get, "7", typed=Keyboard(answer))
    assert "Keep it to yourself." in result.out
    assert (result.status, downloaded()) == (status, books)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("cut", "broke off"),
        (BOOK[:-30], "cut off"),
        (None, "404"),
        (gamebook(), "another book, The Eel Marsh"),
        (b"<html>Moved</html>", "a web page"),
    ],
    ids=["cut", "short", "missing", "wrong", "page"],
)
def test_a_bad_download_leaves_nothing_and_the_next_book_still_comes(mirror, home, content, cause):
    mirror.files[SEVEN] = content
    message = refusal(*mirror.get, "7", "8", "--accept-licence")
    assert cause in message and "turnto add 07cd.xml" in message
    assert {path.stem for path in (home / "books").iterdir()} == {"the-jungle-of-horrors"}


@pytest.mark.parametrize("content", [None, b"<html>Moved</html>", "cut"])
def test_a_missing_picture_does_not_fail_a_book(mirror, content):
    mirror.files[PICTURE] = content
    result = turnto(*mirror.get, "7", "--accept-licence")
    assert (result.status, downloaded()) == (0, ["castle-death"]) and "1 picture could not be had" in result.out


def test_a_server_that_stalls_is_asked_for_no_more(mirror, monkeypatch):
    monkeypatch.setattr(downloads, "SECONDS_OF_SILENCE", 0.5)
    mirror.files[SEVEN] = "stall"
    assert "did not answer in time" in refusal(*mirror.get, "7-8", "--accept-licence")
    assert EIGHT not in mirror.asked and downloaded() == []


def test_an_address_or_a_proxy_that_cannot_be_used(mirror, monkeypatch):
    assert "cannot be reached" in refusal("get", "7", "--from", "no address", "--accept-licence")
    monkeypatch.setenv("all_proxy", f"unknown://127.0.0.1:{mirror.server_port}")
    assert "proxy" in refusal(*mirror.get, "7", "--accept-licence")


def test_turnto_mirror_stands_in_for_project_aon(mirror, monkeypatch):
    monkeypatch.setenv("TURNTO_MIRROR", mirror.get[-1])
    turnto("get", "7", "--accept-licence")
    assert mirror.asked == [SEVEN, PICTURE]


@pytest.mark.parametrize(("wait", "seconds"), [("3", 3), ("Mon, 01 Jan 2001 00:00:00 GMT", 0), ("soon", 5)])
def test_a_busy_server_is_asked_again_when_it_says(mirror, monkeypatch, wait, seconds):
    slept, mirror.waits = [], [wait]
    monkeypatch.setattr(downloads.time, "sleep", slept.append)
    assert turnto(*mirror.get, "8", "--accept-licence").status == 0
    assert (mirror.asked, sum(slept)) == ([EIGHT, EIGHT], seconds)


def test_a_long_wait_ends_the_download_and_is_reported(mirror):
    mirror.waits = ["3600"]
    assert "asks for a wait of 3" in refusal(*mirror.get, "7-8", "--accept-licence")
    assert mirror.asked == [SEVEN]


def test_a_web_page_is_called_one_and_its_address_is_given(mirror):
    mirror.files[SEVEN] = b"\n<!DOCTYPE html><html><body>Sign in<br></body></html>"
    message = refusal(*mirror.get, "7", "--accept-licence")
    assert "sent a web page" in message and f"{mirror.server_port}{SEVEN}" in message


def test_the_licence_shows_its_address(mirror):
    mirror.files["/en/xml/license.inc"] = b"<section><data><p><a>&link.license;</a></p></data></section>"
    assert downloads.LICENCE_PAGE in turnto(*mirror.get, "7", typed=Keyboard("n\n")).out


class SocksProxy(socketserver.StreamRequestHandler):
    """Relays one request to a loopback port."""

    def handle(self):
        self.rfile.read(3)
        self.wfile.write(b"\5\0")
        port = int.from_bytes(self.rfile.read(10)[-2:])
        self.wfile.write(b"\5\0\0\1" + bytes(6))
        self.server.relayed += 1
        with socket.create_connection(("127.0.0.1", port)) as onward:
            onward.sendall(b"".join(iter(self.rfile.readline, b"\r\n")) + b"\r\n")
            self.wfile.write(onward.makefile("rb").read())


@pytest.mark.parametrize("scheme", ["socks5", "socks"])
def test_a_download_goes_through_a_socks_proxy(mirror, monkeypatch, scheme):
    with socketserver.TCPServer(("127.0.0.1", 0), SocksProxy) as proxy:
        proxy.relayed = 0
        threading.Thread(target=proxy.handle_request, daemon=True).start()
        monkeypatch.setenv("ALL_PROXY", f"{scheme}://127.0.0.1:{proxy.server_address[1]}")
        assert turnto(*mirror.get, "8", "--accept-licence").status == 0
    assert (proxy.relayed, downloaded()) == (1, ["the-jungle-of-horrors"])
