"""Lays out the web build's folder: the page at the top, and all else in the release's own folder.

That folder is named by a hash of its files, so no cache can mix two releases.
"""

import base64
import gzip
import hashlib
import html
import json
import shutil
from pathlib import Path
from string import Template

ROOT = Path(__file__).resolve().parents[1]
WEB = ROOT / "web"
IN_THE_PAGE = ("start.js", "page.css")  # so that it can tell of any other file that fails
AT_THE_TOP = ("worker.js", "manifest.json")  # a browser knows these by their addresses


def write_archive(folder, path):
    """Write a folder's files as one file, for web/archives.js to read.

    That is a line of JSON with each file's path and size, and then the files, all in one gzip.
    """
    paths = sorted(each for each in folder.rglob("*") if each.is_file())
    sizes = {each.relative_to(folder).as_posix(): each.stat().st_size for each in paths}
    first_line = f"{json.dumps(sizes)}\n".encode()
    files = b"".join(each.read_bytes() for each in paths)
    path.write_bytes(gzip.compress(first_line + files, mtime=0))


def write_site(out, release, address):
    """Write the site in `out`. `release` is a folder of its archives, and `address` may be ""."""
    for path in WEB.glob("*.js"):
        if path.name not in IN_THE_PAGE + AT_THE_TOP:
            shutil.copy(path, release)
    shutil.copy(ROOT / "assets/icons/window.png", release / "icon.png")
    folder = out / _name_for(release)
    shutil.copytree(release, folder, dirs_exist_ok=True)

    shutil.copytree(WEB / "pictures", out / "pictures", dirs_exist_ok=True)
    for name in AT_THE_TOP:
        shutil.copy(WEB / name, out)
    (out / "index.html").write_bytes(_page_for(folder, address).encode())


def _name_for(release):
    digest = hashlib.sha256()
    for path in sorted(release.iterdir()):
        digest.update(path.name.encode())
        digest.update(path.read_bytes())
    return f"release-{digest.hexdigest()[:12]}"


def _page_for(folder, address):
    """Fill in index.html for the release in this folder."""
    script = _read("start.js")
    style = _read("page.css")
    sizes = {path.name: path.stat().st_size for path in sorted(folder.iterdir())}
    return Template(_read("index.html")).substitute(
        address=html.escape(address),
        folder=folder.name,
        release=json.dumps({"folder": folder.name, "sizes": sizes}),
        script=script,
        script_hash=_hash_of(script),
        style=style,
        style_hash=_hash_of(style),
    )


def _read(name):
    return (WEB / name).read_text(encoding="utf-8")


def _hash_of(text):
    """Return the hash by which the page's security policy allows a script or a style inside it."""
    digest = hashlib.sha256(text.encode()).digest()
    return f"sha256-{base64.b64encode(digest).decode()}"
