"""Pages of PNG, JPEG and TIFF files."""

import io
from pathlib import Path

from PIL import Image, ImageOps

from reqcore.model.errors import UnreadableFileError
from reqcore.read import limits
from reqcore.read.formats import DAMAGED

# The limit is checked here for each page, where Pillow would check only the first.
Image.MAX_IMAGE_PIXELS = None

_FORMATS = ("PNG", "JPEG", "TIFF")
_LETTER_WIDTH = 8.5  # inches


def count_frames(path: Path) -> int:
    try:
        with Image.open(path, formats=_FORMATS) as image:
            # The further frames of a photograph are previews.
            frames: int = getattr(image, "n_frames", 1) if image.format == "TIFF" else 1
            return frames
    except (OSError, ValueError, TypeError, SyntaxError):
        raise UnreadableFileError(DAMAGED) from None


def load_frame(source: Path | bytes, index: int) -> tuple[Image.Image, float] | None:
    """A page in grey with square pixels, and its resolution. None if it has too many pixels."""
    file = io.BytesIO(source) if isinstance(source, bytes) else source
    with Image.open(file, formats=_FORMATS) as image:
        image.seek(index)
        if image.width * image.height > limits.MAX_IMAGE_PIXELS:
            return None
        across, down = map(float, image.info.get("dpi", (0, 0)))
        image.draft("L", image.size)
        ImageOps.exif_transpose(image, in_place=True)
        grey = _grey(image)
    if across > 0 and 1.2 < across / max(down, 1) < 3:  # a fax
        grey = grey.resize((grey.width, round(grey.height * across / down)))
    # Cameras and screens state a resolution that says nothing about the paper.
    is_strip = grey.width > 1.7 * grey.height  # cut from a page, or from a screen
    width = grey.width if is_strip else min(grey.size)
    return grey, across if 99 < across < 2500 else width / _LETTER_WIDTH


def _grey(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I;16"):
        return image.convert("I").point(lambda value: value / 256).convert("L")
    if not image.has_transparency_data:
        return image.convert("L")
    clear, paper = image.convert("RGBA"), Image.new("L", image.size, 255)
    paper.paste(clear.convert("L"), mask=clear.getchannel("A"))
    return paper


def frame_as_file(path: Path, index: int) -> bytes:
    frame = load_frame(path, index)
    if frame is None:
        raise ValueError("too many pixels")
    data = io.BytesIO()
    frame[0].save(data, "TIFF", compression="tiff_deflate", dpi=(frame[1], frame[1]))
    return data.getvalue()
