"""The products against two other implementations of Cl(4,1), on full multivectors."""

import random
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import clifford
import kingdon

from fsc import FscError
from fsc.geometry.algebra import SIZE, geometric, multivector, versor_apply

from .figures import Figure, interleaved, microseconds_each


def algebra_figures(rounds: int) -> Iterator[Figure]:
    draws, masks = random.Random(0), range(SIZE)
    pair = [[float(draws.randint(1, 9)) for _ in masks] for _ in range(2)]
    space, layout = kingdon.Algebra(4, 1), clifford.Cl(4, 1)[0]
    order = [sum(1 << (axis - 1) for axis in blade) for blade in layout.bladeTupList]
    operands: dict[str, list[Any]] = {
        "fsc": [multivector(dict(enumerate(values))) for values in pair],
        "kingdon": [space.multivector(keys=tuple(masks), values=values) for values in pair],
        "clifford": [layout.MultiVector([values[mask] for mask in order]) for values in pair],
    }
    for ours, theirs in ((geometric, _product), (versor_apply, _sandwich)):
        expected = dict(enumerate(ours(*operands["fsc"]).coefficients))
        of_kingdon, of_clifford = theirs(*operands["kingdon"]), theirs(*operands["clifford"])
        for terms in (dict(of_kingdon.items()), dict(zip(order, of_clifford.value, strict=True))):
            if any(terms.get(mask, 0.0) != expected[mask] for mask in masks):
                raise FscError(f"a peer gives another result for {ours.__name__}")
        own, *peers = interleaved(
            rounds,
            partial(_time, ours, operands["fsc"]),
            partial(_time, theirs, operands["kingdon"]),
            partial(_time, theirs, operands["clifford"]),
        )
        for peer, times in zip(("kingdon", "clifford"), peers, strict=True):
            yield Figure(ours.__name__, "µs", own, peer, times, 1.0)


def _product(a: Any, b: Any) -> Any:
    return a * b


def _sandwich(a: Any, b: Any) -> Any:
    return a * b * ~a


def _time(operation: Callable[[Any, Any], Any], operands: list[Any]) -> float:
    return microseconds_each(partial(operation, operands[0]), [operands[1]] * 100)
