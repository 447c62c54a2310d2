"""Round pegs as PNG images, because a canvas draws circles with jagged edges on many systems."""

import io
import math
from functools import lru_cache

from ..common import libraries

with libraries.needed():
    from PIL import Image


@lru_cache(maxsize=16)
def _light_and_cover(size: int) -> tuple[bytes, bytes]:
    """For each pixel, how brightly it is lit from above, and how much of it the disc covers."""
    radius, light, cover = size / 2, bytearray(), bytearray()
    for row in range(size):
        for column in range(size):
            x, y = (column + 0.5) / radius - 1, (row + 0.5) / radius - 1
            distance = math.hypot(x, y)
            rim = min(1.0, distance) ** 8
            light.append(round(140 - y * (35 + 45 * rim) - 40 * rim))
            cover.append(round(255 * max(0.0, min(1.0, (1 - distance) * radius))))
    return bytes(light), bytes(cover)


def _shaded(value: int, relief: float) -> bytes:
    """One color channel under each level of light. Level 128 leaves it as it is."""
    shifts = ((level - 128) / 256 * relief for level in range(256))
    return bytes(round(value + shift * (255 - value if shift > 0 else value)) for shift in shifts)


def disc(color: str, size: int, relief: float) -> bytes:
    """A relief of 1 is a peg, 0 is flat, and -1 is a hole."""
    light, cover = _light_and_cover(size)
    channels = [light.translate(_shaded(value, relief)) for value in bytes.fromhex(color[1:])]
    bands = [Image.frombytes("L", (size, size), band) for band in (*channels, cover)]
    Image.merge("RGBA", bands).save(png := io.BytesIO(), "PNG", compress_level=1)
    return png.getvalue()
