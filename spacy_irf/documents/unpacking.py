"""Open a stream whether or not it is gzipped, and look at its start without using it up."""

import gzip
import io
import zlib
from typing import IO, Any

from spacy_irf.documents.limits import check_unpacked_size
from spacy_irf.errors import InputError

HEAD_BYTES = 1 << 14
_GZIP_SIGNATURE = b"\x1f\x8b\x08"


def unpack(stream: IO[bytes], source: str) -> tuple[bytes, IO[bytes], "Unpacker | None"]:
    """The start of the content, all of the content, and its unpacker if it has one."""
    head, stream = peek(stream)
    if not head.startswith(_GZIP_SIGNATURE):
        return head, stream, None
    unpacker = Unpacker(stream, source)
    return *peek(io.BufferedReader(unpacker)), unpacker


class Unpacker(io.RawIOBase):
    """Cannot seek, since finding the end would unpack all of it."""

    def __init__(self, packed: IO[bytes], source: str) -> None:
        # Records are streamed, and each has a limit of its own.
        self.is_limited = True
        self._file = gzip.GzipFile(fileobj=packed, mode="rb")
        self._source = source

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        try:
            length = self._file.readinto1(buffer)
        except EOFError:
            raise InputError(self._source, "the gzip file is cut short") from None
        except (gzip.BadGzipFile, zlib.error):
            raise InputError(self._source, "the gzip file is damaged") from None
        if self.is_limited:
            check_unpacked_size(self._file.tell(), self._source)
        return length


def peek(stream: IO[bytes]) -> tuple[bytes, IO[bytes]]:
    head = stream.read(HEAD_BYTES)
    if stream.seekable():
        stream.seek(-len(head), io.SEEK_CUR)
        return head, stream
    return head, io.BufferedReader(_Rejoined(head, stream))


class _Rejoined(io.RawIOBase):
    def __init__(self, head: bytes, rest: IO[bytes]) -> None:
        self._head = io.BytesIO(head)
        self._rest = rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._head.read(len(buffer)) or self._rest.read(len(buffer))
        buffer[: len(data)] = data
        return len(data)
