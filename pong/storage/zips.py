"""Zip files, read into memory within limits. None is ever unpacked by the paths that it holds."""

import errno
import io
import zipfile
import zlib
from collections.abc import Mapping
from contextlib import suppress

# Python unpacks the other methods with no limit on what one read gives.
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_IS_ENCRYPTED = 0x1  # a bit of a member's flags
_SAYS_UTF8 = 0x800  # another, which is about its name


def read_zip(data: bytes, *, most_files: int, most_bytes: int) -> dict[str, bytes]:
    """Return each file in a zip, by its path there.

    Raises an OSError that names the cause if the zip is damaged, or is past a limit when unpacked.
    """
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = [member for member in archive.infolist() if not member.is_dir()]
            _require_readable(members, most_files, most_bytes)
            return {_path_of(member): _read_member(archive, member) for member in members}
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError):
        raise OSError(errno.EINVAL, "It is not a zip, or is damaged") from None


def make_zip(files: Mapping[str, bytes]) -> bytes:
    """Return a zip of these files. It holds no times, so the same files give the same bytes."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name], zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _require_readable(members: list[zipfile.ZipInfo], most_files: int, most_bytes: int) -> None:
    """Judge a zip by its table of contents, before anything is unpacked."""
    if len(members) > most_files:
        raise OSError(errno.EFBIG, f"It has over {most_files} files, which is the limit")
    if sum(member.file_size for member in members) > most_bytes:
        limit = f"{most_bytes / 2**20:g} MiB"
        raise OSError(errno.EFBIG, f"It unpacks to over {limit}, which is the limit")
    if any(member.flag_bits & _IS_ENCRYPTED for member in members):
        raise OSError(errno.EACCES, "It has a password; zip it again without one")
    if any(member.compress_type not in _METHODS for member in members):
        raise OSError(errno.EINVAL, "It is compressed in an unusual way; zip it again with Deflate")


def _path_of(member: zipfile.ZipInfo) -> str:
    path = member.filename
    if not member.flag_bits & _SAYS_UTF8:
        # Some tools write UTF-8 without saying so, and Python then reads it as an old code page.
        with suppress(UnicodeError):
            path = path.encode("cp437").decode()
    return path.replace("\\", "/")  # as some Windows tools write it


def _read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    with archive.open(member) as file:
        return file.read(member.file_size)  # and no more, even if the table of contents lies
