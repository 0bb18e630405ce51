from functools import reduce

from hypothesis import given, settings
from hypothesis import strategies as st
from support import pipeline

from fsc import AdmissibilityRegion, generate, intersect, propose
from fsc.facts.relations import MAX_RELATIONS
from fsc.geometry.field import frame_for
from fsc.regions.admissibility import (
    ANY_FACT,
    FREE_MOVE,
    ZERO_BLADE,
    move_along,
    relation_blade,
)

RELATIONS = [1, 2, 3, MAX_RELATIONS - 1, MAX_RELATIONS]
HOPS = [(number, backward) for number in RELATIONS for backward in (False, True)]
MOVES = {**{hop: move_along(*hop) for hop in HOPS}, None: FREE_MOVE}

token_sets = st.none() | st.sets(st.sampled_from("abcd"))
blades = st.sampled_from([ZERO_BLADE, ANY_FACT]) | st.sampled_from(HOPS).map(
    lambda hop: relation_blade(*hop)
)
regions = st.builds(
    AdmissibilityRegion,
    st.just("r"),
    tokens=token_sets,
    excluded=token_sets,
    blade=blades,
    frame=st.none() | st.text(max_size=2).map(frame_for),
)


def admitted(region):
    return {
        (hop, token)
        for hop, move in MOVES.items()
        for token in "abcde"
        if region.blade.admits(move) and region.holds(token)
    }


@settings(max_examples=150)
@given(st.lists(regions, min_size=2, max_size=4))
def test_an_intersection_admits_what_all_its_regions_admit(several):
    assert admitted(reduce(intersect, several)) == set.intersection(*map(admitted, several))


@given(regions)
def test_a_region_with_itself_admits_no_more(region):
    assert admitted(intersect(region, region)) == admitted(region)


def test_a_relation_blade_admits_its_own_relation_and_direction_alone():
    for hop in HOPS:
        region = AdmissibilityRegion("r", blade=relation_blade(*hop), tokens={"a"})
        assert admitted(intersect(region, region)) == {(hop, "a")}


def test_an_empty_token_set_stays_empty_and_an_absent_one_is_neutral():
    empty, absent = AdmissibilityRegion("e", tokens=set()), AdmissibilityRegion("n")
    assert admitted(intersect(empty, absent)) == set()
    assert len(admitted(intersect(absent, absent))) == len(MOVES) * 5


def test_generate_and_propose_keep_to_a_region_of_the_callers_own():
    runtime = pipeline("a|r|b; b|r|c; c|r|d; d|r|e; e|r|f").runtime
    field, region = runtime.field("anything"), AdmissibilityRegion("two", tokens={"b", "e"})
    walk = generate(runtime, field, region=region)
    assert sorted(walk.tokens) == ["b", "e"]
    assert propose(runtime, field, region=region).destination == walk.tokens[0]
    assert propose(runtime, field, region=AdmissibilityRegion("none", tokens=set())) is None


def test_with_no_region_a_walk_makes_four_moves_and_sees_no_fact():
    runtime = pipeline("a|r|b; b|r|c; c|r|d; d|r|e; e|r|f").runtime
    turn = runtime.chat("What does a cause?")
    assert len(set(turn.tokens)) == 4
    assert turn.answers == turn.endpoints == turn.tokens[-1:]
    assert (turn.support, turn.region_was_unconstrained) == ([], True)
    assert {step.candidates_after.size() for step in turn.admissibility_trace} == {6}
