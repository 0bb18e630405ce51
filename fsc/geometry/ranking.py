"""The order in which a walk tries its candidates. Ranking orders; it never admits."""

from bisect import bisect_left
from typing import Final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from .conformal import Point
from .field import position

_FEW: Final = 12


@mypyc_attr(allow_interpreted_subclasses=True)
class Ranker:
    """Ranks by conformal inner product, ties by name. Subclass it to propose another way."""

    def order(self, viewpoint: Point, names: list[str]) -> list[int]:
        """Every index into `names`, which are sorted, best first."""
        if len(names) > _FEW:
            distances = [-viewpoint.inner(position(name)) for name in names]
            return sorted(range(len(names)), key=distances.__getitem__)
        # For a few, calling `sorted` costs more than counting those that come before each.
        products = vec[float]([viewpoint.inner(position(name)) for name in names])
        order = [0] * len(names)
        for index in range(len(products)):
            place: i64 = 0
            for other in range(len(products)):
                if products[other] > products[index] or (
                    other < index and products[other] == products[index]
                ):
                    place += 1
            order[place] = index
        return order

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"


NEAREST: Final = Ranker()


class Atlas:
    """Finds the token that `NEAREST` would rank first, without ranking the whole vocabulary.

    Tokens are sorted along x. The search moves outward from the viewpoint, and ends where the
    gap in x alone exceeds the best distance.
    """

    def __init__(self, names: list[str]) -> None:
        self._names = sorted(names, key=lambda name: position(name).x)
        points = [position(name) for name in self._names]
        self._keys = [point.x for point in points]  # bisect cannot read a vec
        self._xs = vec[float](self._keys)
        self._ys = vec[float]([point.y for point in points])
        self._zs = vec[float]([point.z for point in points])

    def nearest(self, viewpoint: Point, taken: set[str]) -> str | None:
        xs, ys, zs = self._xs, self._ys, self._zs
        best, least = None, float("inf")
        middle: i64 = bisect_left(self._keys, viewpoint.x)
        for step in (i64(1), i64(-1)):
            index = middle if step == 1 else middle - 1
            while 0 <= index < len(xs):
                dx = xs[index] - viewpoint.x
                if dx * dx > least:
                    break
                dy, dz = ys[index] - viewpoint.y, zs[index] - viewpoint.z
                distance = dx * dx + dy * dy + dz * dz
                if distance <= least:
                    name = self._names[index]
                    if name not in taken and (best is None or distance < least or name < best):
                        best, least = name, distance
                index += step
        return best
