"""The files of the phones' page. They are read once, so no request ever names a path on the disk."""

import hashlib
from typing import NamedTuple

from gm_companion.litter import files_in
from gm_companion.resources import resource_path

# Not from `mimetypes`, which on Windows goes by whatever other programs have put in the registry.
TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
    ".png": "image/png",
}


class File(NamedTuple):
    body: bytes
    content_type: str


class Page:
    def __init__(self) -> None:
        paths = [path for path in files_in(resource_path("phone"), "*") if path.suffix in TYPES]
        self.files = {f"/{path.name}": File(path.read_bytes(), TYPES[path.suffix]) for path in paths}
        self.version = hashlib.sha256(b"".join(file.body for file in self.files.values())).hexdigest()[:16]

    def file(self, path: str) -> File | None:
        return self.files.get("/index.html" if path == "/" else path)
