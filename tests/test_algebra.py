"""The algebra against kingdon, an independent implementation."""

import random

import pytest
from kingdon import Algebra

from fsc.geometry import algebra
from fsc.geometry.conformal import Motor, Point, rotor, translator
from fsc.geometry.field import field_of, persona_motor, position
from fsc.geometry.ranking import NEAREST, Atlas

CL41 = Algebra(4, 1)


def coefficients(multivector):
    return [multivector.coefficients[mask] for mask in range(32)]


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (algebra.geometric, lambda a, b: a * b),
        (algebra.outer, lambda a, b: a ^ b),
        (algebra.inner, lambda a, b: a.lc(b)),
        (lambda a, b: algebra.reverse(a), lambda a, b: ~a),
        (algebra.versor_apply, lambda a, b: a * b * ~a),
    ],
    ids=["geometric", "outer", "inner", "reverse", "versor_apply"],
)
def test_products_agree_with_kingdon(ours, theirs):
    draws = random.Random(1)
    for _ in range(20):
        pair = [[float(draws.randint(-9, 9)) for _ in range(32)] for _ in range(2)]
        expected = theirs(*(CL41.multivector(keys=tuple(range(32)), values=v) for v in pair))
        terms = dict(zip(expected.keys(), expected.values(), strict=True))
        actual = ours(*(algebra.multivector(dict(enumerate(values))) for values in pair))
        assert coefficients(actual) == [terms.get(mask, 0.0) for mask in range(32)]


def test_the_inner_product_of_points_is_that_of_their_embeddings():
    p, q = Point(1.0, 2.0, 3.0), Point(4.0, 6.0, 3.0)
    assert p.inner(q) == algebra.inner(p.embed(), q.embed()).coefficients[0] == -12.5


def test_a_translator_translates_and_a_rotor_rotates():
    moved = Motor(translator(1.0, 2.0, 3.0)).apply(Point(10.0, 10.0, 10.0))
    assert (moved.x, moved.y, moved.z) == (11, 12, 13)
    turned = Motor(rotor(0.0, 1.0, 0.0, 0.0)).apply(Point(1.0, 2.0, 3.0))
    assert (turned.x, turned.y, turned.z) == (-1, -2, 3)


@pytest.mark.parametrize("persona", ["terse", "wary", "x"])
def test_a_motor_acts_as_its_sandwich(persona):
    motor, point = persona_motor(persona), position("anything")
    sandwiched = algebra.versor_apply(motor.versor, point.embed())
    assert coefficients(motor.apply(point).embed()) == coefficients(sandwiched)


def test_a_field_is_the_origin_moved_by_a_translator_for_each_word():
    words, moved = ["what", "does", "alpha", "cause"], Point(0.0, 0.0, 0.0).embed()
    for word in words:
        shift = field_of([word])
        assert min(shift.x, shift.y, shift.z) >= 1
        moved = algebra.versor_apply(translator(shift.x, shift.y, shift.z), moved)
    assert coefficients(field_of(words).embed()) == coefficients(moved)


def test_the_atlas_finds_what_a_full_ranking_puts_first():
    names = sorted(f"name {number}" for number in range(2000))
    atlas = Atlas(names)
    for seed in range(20):
        viewpoint = position(f"viewpoint {seed}")
        ranked = [names[index] for index in NEAREST.order(viewpoint, names)]
        assert atlas.nearest(viewpoint, set(ranked[:seed])) == ranked[seed]
