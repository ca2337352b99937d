"""Validates the ZIP container of an Office or OpenDocument file before a library parses it."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import PurePath
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from gramjudge.errors import InputError
from gramjudge.readers.file_types import COMPOUND_FILE_SIGNATURE, ZIP_SIGNATURE, describe_signature

MAX_EXPANSION_BYTES = 50_000_000  # beyond the file's own size, so photographs do not count
MAX_MEMBER_COUNT = 10_000
_ENCRYPTED_FLAG = 0x1
_ENCRYPTED_STREAM_NAME = "EncryptedPackage".encode("utf-16-le")
_ODF_MANIFEST = "META-INF/manifest.xml"


@contextmanager
def report_damage(path: PurePath) -> Iterator[None]:
    """Convert any exception of a parser to `InputError`: none documents what it may raise."""
    try:
        yield
    except InputError:
        raise
    except Exception as error:
        raise InputError(
            f"{path} is damaged, or is not a {path.suffix.lower()} file ({str(error)[:200]}); "
            "open it in its application and save it again"
        ) from error


def validate_expansion(path: PurePath, byte_count: int, max_expansion_bytes: int) -> None:
    if byte_count > max_expansion_bytes:
        raise InputError(
            f"{path} expands by more than the limit of {max_expansion_bytes / 1e6:g} MB; "
            "split it, or save it as text"
        )


def validate_archive(
    path: PurePath, content: bytes, max_expansion_bytes: int = MAX_EXPANSION_BYTES
) -> None:
    """Raise `InputError` unless `content` is an intact, unencrypted archive within the limits."""
    encrypted = InputError(f"{path} is encrypted with a password; save a copy without one")
    if not content:
        raise InputError(f"{path} is damaged: it has 0 bytes; copy or download it again")
    if content.startswith(COMPOUND_FILE_SIGNATURE) and _ENCRYPTED_STREAM_NAME in content:
        raise encrypted
    if not content.startswith(ZIP_SIGNATURE) and (description := describe_signature(content)):
        raise InputError(f"{path} is {description}")
    with report_damage(path), ZipFile(io.BytesIO(content)) as archive:
        members = archive.infolist()
        if len(members) > MAX_MEMBER_COUNT:
            raise InputError(f"{path} has {len(members)} parts; the limit is {MAX_MEMBER_COUNT}")
        expanded_size = sum(member.file_size for member in members)
        validate_expansion(path, expanded_size - len(content), max_expansion_bytes)
        if any(member.flag_bits & _ENCRYPTED_FLAG for member in members):
            raise encrypted
        for member in members:
            _verify_member(archive, member)
        if _ODF_MANIFEST in archive.namelist() and b"encryption-data" in archive.read(
            _ODF_MANIFEST
        ):
            raise encrypted


def _verify_member(archive: ZipFile, member: ZipInfo) -> None:
    """Verify the checksum and the declared size, on which the expansion limit depends."""
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise BadZipFile(f"{member.filename} has compression method {member.compress_type}")
    declared_size, actual_size = member.file_size, 0
    member.file_size += 1  # zipfile truncates at this size, which would hide a longer stream
    with archive.open(member) as stream:
        while block := stream.read(1 << 20):
            actual_size += len(block)
    member.file_size = declared_size
    if actual_size != declared_size:
        raise BadZipFile(f"{member.filename} does not have its declared size")
