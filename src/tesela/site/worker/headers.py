"""A picture's size, from its header: a browser tells it only once it has taken the memory."""

import struct

from tesela.maze.formats.decoding import damaged

_JPEG_FRAMES = set(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}  # the markers that start a frame
_OLDEST_BMP_HEADER = 12  # bytes


def size_of(data: bytes) -> tuple[int, int]:
    """The width and height of a PNG, JPEG, GIF, BMP or WebP."""
    readers = {b"\x89P": _png, b"\xff\xd8": _jpeg, b"GI": _gif, b"BM": _bmp, b"RI": _webp}
    try:
        return readers[data[:2]](data)
    except (struct.error, LookupError):
        raise damaged() from None


def _png(data: bytes) -> tuple[int, int]:
    return struct.unpack_from(">II", data, 16)


def _gif(data: bytes) -> tuple[int, int]:
    return struct.unpack_from("<HH", data, 6)


def _bmp(data: bytes) -> tuple[int, int]:
    fields = "<HH" if data[14] == _OLDEST_BMP_HEADER else "<ii"
    width, height = struct.unpack_from(fields, data, 18)
    return abs(width), abs(height)  # the rows of a negative height run downwards


def _jpeg(data: bytes) -> tuple[int, int]:
    place = 2
    while data[place + 1] not in _JPEG_FRAMES:
        is_padding = data[place] != 0xFF or data[place + 1] == 0xFF
        place += 1 if is_padding else 2 + struct.unpack_from(">H", data, place + 2)[0]
    height, width = struct.unpack_from(">HH", data, place + 5)
    return width, height


def _webp(data: bytes) -> tuple[int, int]:
    kind = data[12:16]
    if kind == b"VP8X":
        return int.from_bytes(data[24:27], "little") + 1, int.from_bytes(data[27:30], "little") + 1
    if kind == b"VP8L":
        (bits,) = struct.unpack_from("<I", data, 21)
        return (bits & 0x3FFF) + 1, (bits >> 14 & 0x3FFF) + 1
    width, height = struct.unpack_from("<HH", data, 26)
    return width & 0x3FFF, height & 0x3FFF
