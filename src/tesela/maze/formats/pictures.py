"""Pictures of mazes: dark is wall, green marks the entrance and red the exits.

A *bitmap* has a pixel for each cell, and so has an *open field*, which has no outer wall. Any other
picture is cropped to its walls and cut into bands (see `bands`), and unless they are marked, its
ends are the gaps in its outer wall.
"""

from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from tesela import limits, progress
from tesela.errors import FileError, InputError, TeselaError
from tesela.geometry import Board
from tesela.geometry.maps import Ints
from tesela.geometry.tilings import SQUARE
from tesela.i18n import _
from tesela.maze import limits as maze_limits
from tesela.maze.arrays import ENTRANCE, EXIT, WALL, Draft, to_array
from tesela.maze.formats import bands, grids
from tesela.maze.formats.bands import Mask
from tesela.maze.formats.colours import colours_of
from tesela.maze.formats.decoding import Decoded, decoded
from tesela.maze.formats.outer_wall import OuterWall
from tesela.maze.formats.pixels import Pixel, pixels_among
from tesela.maze.model import Maze, Place
from tesela.numbers import checked_count

Cuts = tuple[Ints, Ints]  # the pixel where each row starts and the last ends; then for columns

_PALETTE = bytes.fromhex("ffffff 000000 00ff00 ff0000")  # by the handout's codes
_WIDEST_CORRIDOR = 40  # pixels; in a wider one the answer is drawn no thicker
_MOST_TOLD = 4  # exits
_LEVEL = 16  # of 255: walls blurred this faint are far enough off


class MazePicture(NamedTuple):
    image: Decoded
    walls: Mask  # for each pixel
    cuts: Cuts
    draft: Draft

    def pixel_of(self, place: Any) -> Pixel:
        """The middle of a cell."""
        y, x = (int(bands.centres(cuts)[at]) for cuts, at in zip(self.cuts, place, strict=True))
        return Pixel(x, y)

    def understood(self, maze: Maze) -> str:
        """What was made of the picture, so that the user can see a misreading."""

        def spelled(cell: int) -> str:
            return f"{maze.name(cell)} ({self.pixel_of(maze.places(cell))})"

        exits = [*map(spelled, maze.exits[:_MOST_TOLD]), *["..."] * (len(maze.exits) > _MOST_TOLD)]
        message = _(
            "read as {0}x{1} cells, with dark as wall; entrance: {entrance}; "
            "exits ({count:,}): {exits}."
        )
        ends = {"entrance": spelled(maze.entrance), "exits": ", ".join(exits) or "-"}
        return message.format(*maze.board.size, count=len(maze.exits), **ends)

    def answered(self, path: Ints) -> bytes:
        """A PNG of the picture, with a line through these rows and columns."""
        from tesela.maze.formats import pillow

        y, x = (bands.centres(cuts)[path[:, axis]] for axis, cuts in enumerate(self.cuts))
        corridor = min(
            bands.thickness(self.walls, of=False), _WIDEST_CORRIDOR, min(self.walls.shape) // 4
        )
        line = _off_the_walls(np.stack([x, y], axis=1), self.walls, corridor)
        over_seams = np.flatnonzero(np.abs(np.diff(path, axis=0)).max(axis=1) > 1) + 1
        stretches = filter(len, np.split(line, over_seams))
        return pillow.with_lines(self.image, stretches, corridor // 4 | 1)


def _off_the_walls(points: Ints, dark: Mask, corridor: int) -> Ints:
    """Where cells are mere pixels, a shortest path grazes the walls. Roll it to the middle."""
    from tesela.maze.formats import pillow

    if corridor < 6:
        return points
    height = pillow.blurred(dark, corridor / 4)
    around = np.array([(0, 0), *SQUARE.touching[0]])
    for _push in range(corridor // 3):
        near = np.clip(points[:, None] + around, 0, np.subtract(dark.shape[::-1], 1))
        x, y = near[..., 0], near[..., 1]
        lowest = np.maximum(height[y, x], _LEVEL) + 256 * dark[y, x]
        points = near[np.arange(len(points)), lowest.argmin(axis=1)]
    return points


def write(maze: Maze) -> bytes:
    """Black and white if gaps in the outer wall say where the ends are; else they get colours."""
    from tesela.maze.formats import pillow

    codes = to_array(maze)
    limits.PICTURE_PIXELS.check(codes.size)
    ends = [tuple(place) for code in (ENTRANCE, EXIT) for place in np.argwhere(codes == code)]
    if ends == list(map(tuple, np.argwhere(grids.on_border(codes.shape) & (codes != WALL)))):
        plain = pillow.encoded(codes != WALL)
        with suppress(TeselaError):
            again = to_array(read(plain).draft.finish())
            if np.array_equal(again, codes):
                return plain
    return pillow.encoded(codes, _PALETTE)


def read(data: bytes, start: object = None, end: object = None) -> MazePicture:
    """Where `start` or `end` gives pixels, they take the place of the picture's own marks."""
    image = decoded(data)
    walls, green, red = colours_of(image)
    starts, exits = (_checked(pixels_among(places), walls) for places in (start, end))
    if np.count_nonzero(green) == 1:  # a mark of one pixel: so is every cell
        cuts = _every_pixel(walls)
        draft = _unbounded(walls, cuts, starts or _pixels(green), exits or _pixels(red))
        return MazePicture(image, walls, cuts, draft._replace(no_exit=""))
    page = bands.outside_bars(walls | green | red)
    walls, green, red = walls & page, green & page, red & page
    starts, exits = starts or _spots(green), exits or _spots(red)
    if not walls.any():
        raise FileError(_("found no walls in this picture; they must be dark on light."))
    cuts = bands.cut(walls, green | red)
    if enclosed := _within_outer_wall(walls, cuts, starts, exits):
        return MazePicture(image, walls, cuts, enclosed)
    cuts = _field_cuts(walls)
    return MazePicture(image, walls, cuts, _unbounded(walls, cuts, starts, exits))


def read_as(data: bytes, size: tuple[int, int]) -> MazePicture:
    """The reading that has this many cells. Ends given in pixels may have made it an open field."""
    picture = read(data)
    if _size_of(picture.cuts) == size:
        return picture
    field_cuts = _field_cuts(picture.walls)
    if _size_of(field_cuts) == size:
        return picture._replace(cuts=field_cuts)
    raise InputError(_("this solution is of another maze; solve the one in the picture."))


def _size_of(cuts: Cuts) -> tuple[int, int]:
    return len(cuts[0]) - 1, len(cuts[1]) - 1


def _checked(pixels: list[Pixel], walls: Mask) -> list[Pixel]:
    height, width = walls.shape
    for x, y in pixels:
        if not (0 <= checked_count(x, "x", 0) < width and 0 <= checked_count(y, "y", 0) < height):
            message = _("the pixel {pixel} is off the picture, which is {0} wide and {1} high.")
            raise InputError(message.format(width, height, pixel=Pixel(x, y)))
        if walls[y, x]:
            message = _("the pixel {pixel} is in a wall; choose one on the floor.")
            raise InputError(message.format(pixel=Pixel(x, y)))
    return pixels


def _pixels(mark: Mask) -> list[Pixel]:
    maze_limits.EXITS.check(int(np.count_nonzero(mark)))
    ys, xs = np.divmod(np.flatnonzero(mark), mark.shape[1])
    return list(map(Pixel, xs.tolist(), ys.tolist()))


def _spots(mark: Mask) -> list[Pixel]:
    """The middle of each spot of a colour, largest first. Specks do not count."""
    spots = sorted(grids.clumps(mark), key=len, reverse=True)
    middles = grids.middles([spot for spot in spots if 4 * len(spot) >= len(spots[0])])
    return [Pixel(x, y) for y, x in middles]


def _every_pixel(walls: Mask) -> Cuts:
    height, width = walls.shape
    return np.arange(height + 1), np.arange(width + 1)


def _field_cuts(walls: Mask) -> Cuts:
    """Steps between bands of unequal width are no measure of distance, so then pixels are used."""
    cuts = bands.cut(walls, np.ones_like(walls))
    widths = np.concatenate([np.diff(one) for one in cuts])
    return cuts if np.ptp(widths) <= 1 else _every_pixel(walls)


def _blocked(walls: Mask, cuts: Cuts) -> Mask:
    has_every_pixel = _size_of(cuts) == walls.shape
    return walls if has_every_pixel else walls[np.ix_(*map(bands.centres, cuts))]


def _cells_under(pixels: list[Pixel], cuts: Cuts) -> list[Place]:
    """A pixel in the margin gets a row or a column just off the board."""
    rows = cuts[0].searchsorted([pixel.y for pixel in pixels], "right") - 1
    cols = cuts[1].searchsorted([pixel.x for pixel in pixels], "right") - 1
    return list(zip(rows.tolist(), cols.tolist(), strict=True))


def _unbounded(walls: Mask, cuts: Cuts, starts: list[Pixel], exits: list[Pixel]) -> Draft:
    """Every light cell is floor, and only marks say where the ends are."""
    blocked = _blocked(walls, cuts)
    entrance = next(iter(_cells_under(starts, cuts)), None)
    draft = Draft(Board(*blocked.shape), blocked, None, entrance, _cells_under(exits, cuts))
    return _with_remedies(draft, has_outer_wall=False)


def _within_outer_wall(
    walls: Mask, cuts: Cuts, start_marks: list[Pixel], exit_marks: list[Pixel]
) -> Draft | None:
    """None if the marks show that the picture is an open field."""
    blocked = _blocked(walls, cuts)
    outer = OuterWall(blocked, cuts)
    if outer.may_be_a_frame:
        progress.note(_("the line round the picture is read as wall; if it is a frame, crop it."))
    marked = _cells_under(start_marks[:1] + exit_marks, cuts)
    beyond = [place for place in marked if not outer.encloses(place)]
    if start_marks and exit_marks and outer.is_missing:
        return None
    if len(beyond) > len(outer.openings):
        return None
    # A mark beyond the wall points at the nearest way in.
    ends = [outer.nearest_opening(place) if place in beyond else place for place in marked]
    starts, exits = (ends[:1], ends[1:]) if start_marks else ([], ends)
    if beyond and set(starts) & set(exits):
        return None
    starts, exits = ([end for end in some if not blocked[end]] for some in (starts, exits))
    gaps = [] if starts and exits else outer.gaps()
    entrance = next(iter(starts or [gap for gap in gaps if not _near(gap, exits)]), None)
    exits = exits or [gap for gap in gaps if not _near(gap, [entrance] if entrance else [])]
    closed = blocked if outer.is_missing and not gaps else blocked | outer.outside
    draft = Draft(Board(*blocked.shape), closed, None, entrance, exits)
    return _with_remedies(draft, has_outer_wall=not outer.is_missing)


def _with_remedies(draft: Draft, has_outer_wall: bool) -> Draft:
    if has_outer_wall:
        missing = _(
            "found no opening in the outer wall for {what}; leave a gap, mark it in {colour}, "
            "or give its row and column, or its pixel, as in {flag} x=10,y=20. "
            "Dark is read as wall."
        )
    else:
        missing = _(
            "found no outer wall, so no gap can be {what}; mark it in {colour}, "
            "or give its row and column, or its pixel, as in {flag} x=10,y=20."
        )
    return draft._replace(
        no_entrance=missing.format(what=_("the entrance"), colour=_("green"), flag="--from"),
        no_exit=missing.format(what=_("the exit"), colour=_("red"), flag="--to"),
    )


def _near(gap: Place, ends: list[Place]) -> bool:
    """Whether this gap is the way to one of these ends, rather than an end of its own."""
    return any(abs(gap[0] - row) + abs(gap[1] - col) <= 1 for row, col in ends)
