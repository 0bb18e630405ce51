"""Replies as sentences."""

from typing import Final

from ..facts.vocabulary import quoted
from ..query.intent import Intent
from ..ratification.english import plural_phrase
from ..ratification.relation_wording import phrase_of
from ..regions.space import Space

_MAX_NAMES_IN_SENTENCE: Final = 20


def reply(intent: Intent, answers: list[str], space: Space) -> str:
    question, relations = intent.question, space.knowledge.relations
    assert question is not None
    subject, path = question.subject, space.path(question.path)
    hop = path.transitions[0][0]
    relation = relations.by_name.get(hop.relation) if path.is_one_relation else None
    if relation is None:
        lead = "From" if question.target is None else "Yes: from"
        return f"{lead} {subject}, {path.text} leads to {_listed(answers)}."
    phrase = phrase_of(relation)
    if intent.action != "ask":
        head, _, tail = space.stated_fact(intent)
        done = "Noted" if intent.action == "teach" else "Retracted"
        return f"{done}: {quoted(head)} {phrase} {quoted(tail)}."
    lead = "" if question.target is None else "Yes: "
    if not hop.backward:
        return f"{lead}{subject} {phrase} {_listed(answers)}."
    agreeing = phrase if len(answers) == 1 else plural_phrase(phrase)
    return f"{lead}{_listed(answers)} {agreeing} {subject}."


def _listed(names: list[str]) -> str:
    shown = [quoted(n) if ", " in n or " and " in n else n for n in names[:_MAX_NAMES_IN_SENTENCE]]
    if len(names) > len(shown):
        shown.append(f"{len(names) - len(shown):,} more (cut short; {len(names):,} in all)")
    return shown[0] if len(shown) == 1 else f"{', '.join(shown[:-1])} and {shown[-1]}"
