"""Serve the built site, and nothing else."""

import gzip
import os
import re
import socket
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO
from ipaddress import IPv4Address
from pathlib import Path
from socketserver import TCPServer
from threading import Lock
from typing import Any, BinaryIO

import psutil

from dicebook.errors import InputError, shown

WINDOWS = os.name == "nt"

# Stated here because Windows takes types from its registry, where they are often wrong.
# All are worth compressing, which PDFs, PNGs, zips and web fonts are not.
TYPES = {
    ".css": "text/css",
    ".csv": "text/csv; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".ipynb": "application/x-ipynb+json",
    ".js": "text/javascript",
    ".json": "application/json",
    ".mjs": "text/javascript",
    ".svg": "image/svg+xml",
    ".ttf": "font/ttf",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
}


class GzipCache:
    """The latest version of each file, compressed once however many pupils ask."""

    def __init__(self) -> None:
        self.lock = Lock()
        self.files: dict[Path, tuple[float, bytes]] = {}

    def get(self, path: Path) -> tuple[float, bytes]:
        """When the file was modified, and its compressed bytes."""
        with self.lock:
            modified = path.stat().st_mtime
            if path not in self.files or self.files[path][0] != modified:
                self.files[path] = modified, gzip.compress(path.read_bytes(), 6, mtime=0)
            return self.files[path]


class Handler(SimpleHTTPRequestHandler):
    extensions_map = TYPES
    server: "Server"

    def send_head(self) -> BytesIO | BinaryIO | None:
        try:
            asked = self.translate_path(self.path)
            is_folder = Path(asked).is_dir()
            path = Path(asked, "index.html") if is_folder else Path(asked)
            # No listings, and no links that lead out of the site.
            allowed = path.is_file() and path.resolve().is_relative_to(self.directory)
        except (OSError, ValueError):
            allowed = False
        if not allowed:
            self.send_error(HTTPStatus.NOT_FOUND)
            return None
        slash_is_right = asked.endswith("/") == is_folder  # if not, the base class answers
        wants_gzip = accepts_gzip(self.headers.get("Accept-Encoding", ""))
        if slash_is_right and wants_gzip and path.suffix in TYPES:
            return self._send_compressed(path)
        return super().send_head()

    def _send_compressed(self, path: Path) -> BytesIO | None:
        try:
            modified, body = self.server.gzip_cache.get(path)
        except OSError:  # unreadable, or a rebuild has just removed it
            self.send_error(HTTPStatus.NOT_FOUND)
            return None
        date = self.date_time_string(modified)  # not an ETag, which Chromium ignores in HTTP/1.0
        if self.headers.get("If-Modified-Since") == date:
            self.send_response(HTTPStatus.NOT_MODIFIED)
            self.end_headers()
            return None
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", TYPES[path.suffix])
        self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Last-Modified", date)
        self.end_headers()
        return BytesIO(body)

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")  # a rebuilt site shows at once
        self.send_header("Vary", "Accept-Encoding")
        super().end_headers()

    def log_message(self, format: str, *args: Any) -> None:
        pass


class Server(ThreadingHTTPServer):
    request_queue_size = 128  # a whole class opens the page at once
    allow_reuse_port = False

    def __init__(self, site: Path, host: str, port: int) -> None:
        # Elsewhere this only allows a quick restart. On Windows it would share a busy port.
        self.allow_reuse_address = not WINDOWS
        self.gzip_cache = GzipCache()
        super().__init__((host, port), partial(Handler, directory=str(site.resolve())))

    def server_bind(self) -> None:
        """Without HTTPServer's look-up of its own name, which can stall on a school's network."""
        TCPServer.server_bind(self)
        self.server_port = self.server_address[1]

    def handle_error(self, request: Any, client_address: Any) -> None:
        """A reader who leaves in the middle of a download is no news."""


def accepts_gzip(header: str) -> bool:
    """Read an Accept-Encoding header, such as `br, gzip;q=0.8`, where q=0 is a refusal."""
    accepted = {}
    for item in header.lower().split(","):
        coding, _, quality = item.partition(";")
        accepted[coding.strip()] = not re.fullmatch(r"q=0(\.0*)?", quality.strip())
    return accepted.get("gzip", accepted.get("*", False))


def network_addresses() -> dict[str, str]:
    """The addresses at which other computers may reach this one, each with its interface."""
    working = {name for name, status in psutil.net_if_stats().items() if status.isup}
    found = {}
    for interface, entries in psutil.net_if_addrs().items():
        for entry in entries:
            if interface in working and entry.family == socket.AF_INET:
                address = IPv4Address(entry.address)
                if not (address.is_loopback or address.is_link_local):
                    found[entry.address] = interface
    return found


def server(site: Path, host: str, port: int) -> ThreadingHTTPServer:
    try:
        return Server(site, host, port)
    except OSError as error:
        raise InputError(
            f"Cannot serve on {shown(host)}, port {port}: {error.strerror}. "
            "Try another --port or --host."
        ) from None
