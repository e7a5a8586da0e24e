"""The main colours of a picture, and which pixels are which."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import combinations
from math import dist

from PIL import Image, ImageChops, ImageOps

from game.formats.pictures.masks import Mask, between, count, either, without
from game.formats.source import unreadable
from game.text import _

SAMPLE = 601  # a sample with this many pixels a side is enough to find the colours
APART = 70  # how far two colours must be to count as two, where black is 441 from white
OFF_INK = 44  # how far a channel must be from every mixture of two inks to be a third colour
FAINT = 50  # the smallest amount of the wall's colour that counts as ink, out of 255

Colour = tuple[float, ...]


class PictureColours:
    """The colours of a sample of the pixels, the commonest first."""

    def __init__(self, picture: Image.Image) -> None:
        self.picture = picture
        size = min(picture.width, SAMPLE), min(picture.height, SAMPLE)
        sample = picture.resize(size, Image.Resampling.NEAREST).convert("RGB")
        exact = sample.getcolors(64)
        self.is_crisp = exact is not None and len(exact) <= 8  # neither smoothed nor compressed with loss
        counted = exact or ImageOps.posterize(sample, 4).getcolors(16**3) or []
        scale = 1 if exact else 17 / 16
        self.shares = sorted(
            ((pixels / (size[0] * size[1]), tuple(scale * part for part in colour)) for pixels, colour in counted),  # type: ignore[union-attr]
            reverse=True,
        )
        self.main = self._main_colours()
        if len(self.main) < 2:
            raise unreadable(_("this picture is all one colour, or nearly"))

    def _main_colours(self) -> list[Colour]:
        main = [self.shares[0][1]]
        while len(main) < 3:
            # Thin lines are often blurred, so a colour counts for more the farther it is from the others.
            far = [(share, colour, min(dist(colour, each) for each in main)) for share, colour in self.shares]
            scored = [(share * gap**2, colour) for share, colour, gap in far if gap > APART]
            if not scored:
                break
            main.append(max(scored)[1])
        return main

    @cached_property
    def detail(self) -> Mask:
        """The pixels at which the brightness changes."""
        grey = self.picture.convert("L")
        return between(ImageChops.difference(grey, ImageChops.offset(grey, 1, 1)), 24)

    def pairs(self) -> Iterator[tuple["Inks", "Inks"]]:
        """Yields each pair of main colours, the likeliest first, in two ways: with dark walls, and with light walls."""
        for pair in combinations(self.main, 2):
            dark, light = sorted(pair, key=lambda colour: _dot(colour, (0.3, 0.59, 0.11)))
            yield Inks(self.picture, dark, light, self.is_crisp), Inks(self.picture, light, dark, self.is_crisp)

    def is_photograph(self) -> bool:
        first, second = self.main[:2]
        reach = dist(first, second) / 4
        near = sum(share for share, colour in self.shares if min(dist(colour, first), dist(colour, second)) < reach)
        is_grey = all(max(colour) - min(colour) < 20 for _share, colour in self.shares[:20])
        return max(near, sum(share for share, _colour in self.shares[: 3 if is_grey else 6])) < 0.6


class Inks:
    """A picture, with one colour taken to be wall and one to be floor."""

    def __init__(self, picture: Image.Image, wall: Colour, floor: Colour, is_crisp: bool) -> None:
        self.picture, self.wall, self.floor, self.is_crisp = picture, wall, floor, is_crisp
        self.contrast = dist(wall, floor)
        self._towards_wall = [(one - other) / self.contrast for one, other in zip(wall, floor, strict=True)]
        # JPEG smears hue more than brightness, so between two hues there are colours that are no mixture of them.
        span = [one - other for one, other in zip(wall, floor, strict=True)]
        self._leeway = OFF_INK + (0 if is_crisp else 0.3 * dist(span, [sum(span) / 3] * 3))

    def strength(self, image: Image.Image) -> Image.Image:
        """Returns a grey image that is 0 at the floor's colour and 255 at the wall's."""
        weights = [255 * part / self.contrast for part in self._towards_wall]
        shift = -_dot(weights, self.floor)
        if image.mode == "L":
            return image.point([min(255, max(0, round(grey * sum(weights) + shift))) for grey in range(256)])
        return image.convert("L", (*weights, shift))

    @cached_property
    def _strength(self) -> Image.Image:
        return self.strength(self.picture)

    @cached_property
    def coloured(self) -> Mask | None:
        """The pixels that are no mixture of the two inks, if there are any."""
        if self.picture.mode == "L":
            return None
        matrix: list[float] = []  # takes away the part of a colour that lies along the line from floor to wall
        for channel, part in enumerate(self._towards_wall):
            row = [(channel == at) - part * other for at, other in enumerate(self._towards_wall)]
            matrix += [*row, 128 - _dot(row, self.floor)]
        is_off = [255 * (abs(value - 128) > self._leeway) for value in range(256)]
        colours = self.picture.getcolors(64)
        if colours:  # a few colours are quicker to test than all the pixels
            swatch = Image.new("RGB", (len(colours), 1))
            for at, (_pixels, colour) in enumerate(colours):
                swatch.putpixel((at, 0), colour)  # type: ignore[arg-type]
            if not swatch.convert("RGB", tuple(matrix)).point(is_off * 3).getbbox():
                return None
        off = self.picture.convert("RGB", tuple(matrix)).point(is_off * 3).convert("L")
        return between(off, 1) if off.getbbox() else None

    def _plain(self, mask: Mask) -> Mask:
        return without(mask, self.coloured) if self.coloured else mask

    @cached_property
    def solid(self) -> Mask:
        """The pixels that are nearer to the wall's colour than to the floor's."""
        return self._plain(between(self._strength, 128))

    @cached_property
    def faint(self) -> Mask:
        """The pixels that have at least a little of the wall's colour."""
        return self._plain(between(self._strength, FAINT))

    @cached_property
    def everything(self) -> Mask:
        """All the pixels that are not floor."""
        return either(self.faint, self.coloured) if self.coloured else self.faint

    def wall_masks(self) -> Iterator[Mask]:
        """The pixels that may show where the grid is, from the surest to all that are not floor."""
        yield self.solid
        if count(self.faint) > 1.02 * count(self.solid):
            yield self.faint
        if self.coloured:
            yield self.everything

    def is_blurred(self) -> bool:
        """Whether many pixels are halfway between the two inks."""
        return 12 * count(self._plain(between(self._strength, 80, 175))) > count(self.faint)


def _dot(one: Sequence[float], other: Sequence[float]) -> float:
    return sum(a * b for a, b in zip(one, other, strict=True))
