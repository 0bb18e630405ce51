"""Replies as sentences."""

from typing import Final

from ..facts.vocabulary import quoted
from ..generation.result import GenerationResult
from ..generation.set_walk import SetWalk
from ..query.hops import hops_of
from ..query.intent import Intent, PathQuestion, Refusal
from ..query.tree import Both
from ..ratification.english import plural_phrase
from ..ratification.relation_wording import phrase_of
from ..regions.admissibility import AdmissibilityRegion
from ..regions.plans import plan_label
from ..regions.space import Space
from .depth import has_more_deeper, single_hop
from .path_words import HopWords
from .reading import noun_phrase

MAX_NAMES_IN_SENTENCE: Final = 20


def reply(intent: Intent, walk: GenerationResult, space: Space) -> str:
    knowledge, question = space.knowledge, intent.question
    if intent.action != "ask":
        head, name, tail = space.stated_fact(intent)
        head, tail = quoted(knowledge.facts.label(head)), quoted(knowledge.facts.label(tail))
        done = "Noted" if intent.action == "teach" else "Retracted"
        return f"{done}: {head} {phrase_of(knowledge.relations.by_name[name])} {tail}."
    if question is not None and _is_sayable(question, space):
        return _sentence(question, walk, space)
    query = intent.query
    if question is not None and isinstance(query, Both):
        return f"Yes: {walk.answers[0]} is among {noun_phrase(query.left, knowledge)}."
    asked = noun_phrase(query, knowledge)
    rows = None if walk.rows is None else f"{len(walk.rows):,} row{'s' * (len(walk.rows) > 1)}"
    lead = f"T{asked[1:]}" if asked.startswith("the ") else asked
    return f"{lead}: {rows or _listed(walk.answers)}."


def _is_sayable(question: PathQuestion, space: Space) -> bool:
    """A table's columns are nouns, and a noun phrase says them better than a sentence does."""
    if not space.knowledge.has_things:
        return True
    hops = hops_of(question.path) or []
    return len(hops) == 1 and not HopWords(hops[0], space.knowledge).noun


def _sentence(question: PathQuestion, walk: GenerationResult, space: Space) -> str:
    subject, answers = space.knowledge.facts.label(question.subject), _listed(walk.answers)
    path = space.path(question.path)
    hop = path.transitions[0][0]
    relation = space.knowledge.relations.by_name.get(hop.relation) if path.is_one_relation else None
    if relation is None:
        lead = "From" if question.target is None else "Yes: from"
        return f"{lead} {subject}, {path.text} leads to {answers}."
    phrase = phrase_of(relation)
    if hop.backward and len(walk.answers) > 1:
        phrase = plural_phrase(phrase)
    is_cut_short = relation.is_transitive and single_hop(question.path, space) is not None
    if is_cut_short or has_more_deeper(question, walk.things, space):
        verb, _, rest = phrase.partition(" ")
        phrase = f"{verb} directly {rest}" if verb in ("is", "are") else f"directly {phrase}"
    lead = "" if question.target is None else "Yes: "
    head, tail = (answers, subject) if hop.backward else (subject, answers)
    return f"{lead}{head} {phrase} {tail}."


def _listed(names: list[str]) -> str:
    shown = [quoted(n) if ", " in n or " and " in n else n for n in names[:MAX_NAMES_IN_SENTENCE]]
    if len(names) > len(shown):
        shown.append(f"{len(names) - len(shown):,} more (cut short; {len(names):,} in all)")
    return shown[0] if len(shown) == 1 else f"{', '.join(shown[:-1])} and {shown[-1]}"


def nothing_found(
    intent: Intent, walk: GenerationResult, limit: AdmissibilityRegion | None, space: Space
) -> Refusal:
    question, label = intent.question, space.knowledge.facts.label
    if question is None:
        assert isinstance(walk, SetWalk)
        return Refusal("empty_region", f"No facts answer this: {_what_emptied(walk)}.")
    region = f"the region {plan_label(question, limit)} from {quoted(label(question.subject))}"
    if question.target is None:
        return Refusal("empty_region", f"No facts answer this: {region} is empty.")
    return Refusal(
        "empty_region",
        f"No facts show this: {region} to {quoted(label(question.target))} is empty. "
        'Missing facts are not a "no".',
    )


def _what_emptied(walk: SetWalk) -> str:
    if len(walk.found):
        return f"of {len(walk.found):,} things, none has such a value"
    steps = [step for step in walk.admissibility_trace if step.depth == 1]
    while len(steps) > 1 and not steps[-2].candidates_after.size():
        steps.pop()
    if len(steps) == 1:
        return f"{steps[0].region_label} is empty"
    return f"of {steps[-1].candidates_before.size():,}, none is left by {steps[-1].region_label}"


def is_said(reading: str, prompt: str, surface: str) -> bool:
    """Whether the prompt or the reply already holds the reading, so that it need not be shown."""
    return reading == prompt or surface.casefold().startswith(f"{reading}:".casefold())
