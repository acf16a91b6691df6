"""A short animation: screenshots, each over its caption."""

from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

WIDTH, BAND, MARGIN = 1100, 58, 26
MILLISECONDS = 3000
NAVY, CREAM, BRASS = "#101c2e", "#f3efe4", "#e3bd72"


def in_palette(picture: Image.Image) -> Image.Image:
    """Half of the colours go where most pixels are, and half keep small marks true."""
    sample = picture.resize((picture.width // 3, picture.height // 3), Image.Resampling.NEAREST)
    colours: list[int] = []
    for method in (Image.Quantize.MEDIANCUT, Image.Quantize.MAXCOVERAGE):
        colours += sample.quantize(127, method).getpalette() or []
    palette = Image.new("P", (1, 1))
    palette.putpalette(colours)
    return picture.quantize(palette=palette, dither=Image.Dither.NONE)


class Film:
    def __init__(self, label: str) -> None:
        """`label` stands beside every caption."""
        self._label = label
        self._shots: list[tuple[Image.Image, str]] = []

    def add(self, view: Image.Image, caption: str) -> None:
        size = WIDTH, round(view.height * WIDTH / view.width)
        self._shots.append((view.resize(size, Image.Resampling.LANCZOS), caption))

    def save(self, path: Path) -> None:
        """The frames are drawn as one strip, to share a palette. Then only changes are stored."""
        height = max(view.height for view, _ in self._shots) + BAND
        paper = self._shots[0][0].getpixel((0, 0))
        strip = Image.new("RGB", (WIDTH, height * len(self._shots)), paper)
        pen, tops = ImageDraw.Draw(strip), range(0, strip.height, height)
        for top, (view, caption) in zip(tops, self._shots, strict=True):
            strip.paste(view, (0, top))
            pen.rectangle((0, top + height - BAND, WIDTH, top + height), NAVY)
            middle = top + height - BAND // 2
            pen.text((MARGIN, middle), caption, CREAM, ImageFont.load_default(23), "lm")
            pen.text((WIDTH - MARGIN, middle), self._label, BRASS, ImageFont.load_default(15), "rm")
        strip = in_palette(strip)
        first, *rest = (strip.crop((0, top, WIDTH, top + height)) for top in tops)
        first.save(path, save_all=True, append_images=rest, duration=MILLISECONDS, loop=0)
