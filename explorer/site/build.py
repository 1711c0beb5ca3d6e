"""Builds the static site, as the files of a folder or as one HTML file.

`parts.py` makes what the page loads. Here each part is compressed, so that its size does not depend on the
host, and is named after its content, so that no browser can mix two versions of a site.
"""

import gzip
import hashlib
import json
from pathlib import PurePosixPath

from core.errors import InputError
from explorer.scene.protocol.site import PackedFile, SiteManifest
from explorer.service.bundle import ASSETS
from explorer.site.archives import Files
from explorer.site.contents import SiteContents
from explorer.site.page import FONT_PATH, data_url, site_page
from explorer.site.parts import ReportProgress, SiteParts, make_parts

MAX_SINGLE_FILE_BYTES = 30_000_000
PAGE = "index.html"
PARTS_FOLDER = "svm-explorer-files"

SERVICE_WORKER = "service-worker.js"
LICENCES = "licences.txt"


def build_folder(contents: SiteContents, report: ReportProgress) -> Files:
    """Return the site's files by their paths. Raise an `InputError` if the site cannot be built."""
    return assemble_folder(contents, make_parts(contents, report))


def build_single_file(contents: SiteContents, report: ReportProgress) -> bytes:
    """Return the site as one HTML file. Raise an `InputError` if it cannot be built."""
    return assemble_single_file(contents, make_parts(contents, report))


def assemble_folder(contents: SiteContents, parts: SiteParts) -> Files:
    """Return the files of a folder with these parts."""
    manifest, files = _compress(parts, SERVICE_WORKER)

    embedded = {path: files.pop(path) for path in _paths_needed_first(manifest)}

    font = (ASSETS / FONT_PATH).read_bytes()
    font_address = f"{PARTS_FOLDER}/font-{_content_hash(font)}.woff2"
    files[font_address] = font

    licence_note = f"The licences are in {LICENCES}."
    page = site_page(contents.startup_settings(), manifest, embedded, font_address, licence_note)
    return files | {
        SERVICE_WORKER: _service_worker(page, sorted(files)),
        LICENCES: parts.licences.encode(),
        PAGE: page,
    }


def assemble_single_file(contents: SiteContents, parts: SiteParts) -> bytes:
    """Return one HTML file that holds these parts."""
    manifest, files = _compress(parts, service_worker=None)
    font_address = data_url("font/woff2", (ASSETS / FONT_PATH).read_bytes())
    embedded = {path: files[path] for path in _paths_needed_first(manifest)} | files
    page = site_page(contents.startup_settings(), manifest, embedded, font_address, parts.licences)
    if len(page) >= MAX_SINGLE_FILE_BYTES:
        raise InputError(
            f"With these lessons, one file would have {len(page) / 1e6:.1f} MB, and the limit is "
            f"{MAX_SINGLE_FILE_BYTES / 1e6:.0f} MB. "
            "Publish a folder, or use smaller pictures or fewer lessons."
        )
    return page


def _compress(parts: SiteParts, service_worker: str | None) -> tuple[SiteManifest, Files]:
    """Return the list of the compressed parts, and those parts by their paths."""
    entries = {}
    files = {}
    for name, content in parts.files.items():
        compressed = gzip.compress(content, compresslevel=6, mtime=0)
        # Some hosts would take the suffix .gz as an order to unpack the file on the way.
        path = f"{PARTS_FOLDER}/{PurePosixPath(name).stem}-{_content_hash(content)}.bin"
        entries[name] = PackedFile(path=path, size=len(compressed))
        files[path] = compressed
    return SiteManifest(files=entries, openings=parts.openings, service_worker=service_worker), files


def _paths_needed_first(manifest: SiteManifest) -> list[str]:
    """Return the paths of the opening picture and of the menu's pictures, which come first in the page."""
    return [manifest.files[name].path for name in (manifest.openings[""], "assets/views.svg")]


def _service_worker(page: bytes, paths: list[str]) -> bytes:
    """Return the script that keeps the page and these files. A browser installs it again when it changes."""
    release = {"page": PAGE, "version": _content_hash(page), "paths": paths}
    source = (ASSETS / "js" / "entries" / "site" / SERVICE_WORKER).read_text(encoding="utf-8")
    return f"{source}\nkeepForOfflineUse({json.dumps(release, indent=2)});\n".encode()


def _content_hash(content: bytes) -> str:
    """Return a short text that changes whenever the content does."""
    return hashlib.sha256(content).hexdigest()[:12]
