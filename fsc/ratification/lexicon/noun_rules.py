"""Which of the nouns that fit some words are worth trying, and which may take one word more."""

from typing import Final

from ..general.nouns import AFTER_A_QUANTITY, COLLECTIVES, NUMBERINGS, SAID_AFTER, SOLD
from ..inflection import ends_in_s, is_past
from .edges import Edge, Graph
from .forms import singular
from .senses import FAR, LOOSE, OWNED, PARTIAL, SLIGHT, STEP, Claim, Sense

_BEFORE_A_KIND: Final = ("which", "what", "each", "every", "any", "no", "one", "per")


def likely_nouns(nouns: list[Claim], words: list[str], graph: Graph) -> list[Claim]:
    nouns = [claim for claim in nouns if _may_be_kind(claim, words, graph)]
    nouns = [c for c in nouns if c.sense.category != "flag" or words[c.end : c.end + 1] != ["of"]]
    nouns = [claim for claim in nouns if not _counts_the_wrong_thing(claim, words)]
    kinds = [claim for claim in nouns if claim.sense.category == "kind" and claim.cost < STEP]
    if kinds:
        nouns = [claim for claim in nouns if _stands_beside(claim, kinds)]
    for claim in nouns:
        claim.cost += FAR * _is_a_count(claim, words)
        if _names_its_owner(claim, words, graph):
            claim.form = OWNED
    return nouns + [longer for claim in nouns for longer in _lengthened(claim, words, graph)]


def _counts_the_wrong_thing(claim: Claim, words: list[str]) -> bool:
    """ "How many days" seldom counts dates, nor "how many units" texts."""
    edge, said = claim.sense.edge, words[max(0, claim.start - 1) : claim.end]
    if edge is None or said[:1] != ["many"]:
        return False
    return (edge.type, said[1:]) in (("date", ["days"]), ("text", ["units"])) and edge.is_value


def _is_a_count(claim: Claim, words: list[str]) -> bool:
    """ "The number of flights" is hardly a column called `flight_number`."""
    edge, said = claim.sense.edge, words[claim.start : claim.start + 5]
    is_serial = edge is not None and not NUMBERINGS.isdisjoint(edge.words[-1:])
    return is_serial and said[:2] == ["number", "of"] and any(map(ends_in_s, said))


def _names_its_owner(claim: Claim, words: list[str], graph: Graph) -> bool:
    edge = claim.sense.edge
    if edge is None or not edge.is_value or claim.form or claim.end == claim.start + 1:
        return False
    return singular(words[claim.start]) in graph.sort_words[edge.source]


def _may_be_kind(claim: Claim, words: list[str], graph: Graph) -> bool:
    """A kind that the facts state is a name too. "What is a dog?" does not ask for all dogs."""
    if claim.sense.category != "kind":
        return True
    if claim.sense.sort in graph.declared:  # what is "tested" is no test
        is_done = claim.end == claim.start + 1 and is_past(words[claim.start])
        return not is_done or words[claim.start] in graph.sort_words[claim.sense.sort]
    before, last = words[claim.start - 1] if claim.start else "", words[claim.end - 1]
    is_defined = claim.end == len(words) and claim.start < 4 and words[0] in ("what", "who")
    has_article = before in ("a", "an", "the") and not is_defined
    return (
        last != singular(last) or before in _BEFORE_A_KIND or before.endswith("est") or has_article
    )


def _stands_beside(claim: Claim, kinds: list[Claim]) -> bool:
    """Words that name a kind never mean part of another name, nor a mere link to that kind."""
    own = [kind for kind in kinds if kind.end == claim.end]
    sorts, edge = {kind.sense.sort for kind in own}, claim.sense.edge
    is_whole = any(kind.cost <= SLIGHT for kind in own)
    if edge is None or claim.sense.category != "role":
        return not is_whole or claim.cost < FAR
    if not edge.is_open and edge.source not in edge.targets and not sorts.isdisjoint(edge.targets):
        return False
    if is_whole and (claim.cost >= STEP or claim.form):
        return False
    if _is_its_tally(edge, sorts) and not claim.cost:
        for kind in own:
            kind.cost += STEP
    elif is_whole and not edge.is_open and not edge.is_tally():
        claim.cost += LOOSE if edge.source in sorts or not claim.cost else STEP + LOOSE
    else:
        claim.cost += LOOSE * (edge.source in sorts)
    return True


def _is_its_tally(edge: Edge, sorts: set[str]) -> bool:
    """A table `degrees` with a column of numbers called `degrees` has no row for each degree."""
    return edge.source in sorts and edge.type == "number" and not edge.is_identifier


def _lengthened(claim: Claim, words: list[str], graph: Graph) -> list[Claim]:
    """A noun with one more that adds nothing. Only a column of unique cells is a code."""
    edge, end = claim.sense.edge, claim.end
    if end == len(words) or claim.cost > STEP + SLIGHT or claim.form == PARTIAL:
        return []
    word = singular(words[end])
    if claim.sense.category == "kind":
        is_member = word == "member" and singular(words[end - 1]) in COLLECTIVES
        is_row = word in ("record", "entry", "row") and claim.sense.sort in graph.declared
        return [Claim(claim.start, end + 1, claim.sense, claim.cost + STEP)] * (is_member or is_row)
    if edge is None or not edge.is_value:
        return []
    if claim.sense.category == "flag":
        return _stated(claim, words)
    fits = (
        singular(words[end - 1]) in SAID_AFTER.get(word, [])
        or (word in AFTER_A_QUANTITY and edge.type == "number" and not _adds_up(word, edge))
        or (word in SOLD and edge.words[-1:] in (["quantity"], ["qty"], ["unit"]))
        or (word == "name" and edge.type == "text")
        or (word == "code" and edge.is_unique and "name" not in edge.words)
    )
    return (
        [Claim(claim.start, end + 1, claim.sense, max(claim.cost, LOOSE) + SLIGHT)] if fits else []
    )


def _adds_up(word: str, edge: Edge) -> bool:
    """A team's "goal count" is the number of its goals, which the grammar reads."""
    return word == "count" and edge.is_tally()


def _stated(flag: Claim, words: list[str]) -> list[Claim]:
    """ "Landlocked is true", or "is false"."""
    said = words[flag.end : flag.end + 2]
    if said not in (["is", "true"], ["is", "false"]):
        return []
    sense = Sense("flag", flag.sense.text, flag.cost, flag.sense.marks)
    sense.edge, sense.test = flag.sense.edge, ("=", said[1] == "true")
    return [Claim(flag.start, flag.end + 2, sense)]
