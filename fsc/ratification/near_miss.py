"""What a question that no wording fits comes closest to, and what to tell the user."""

from typing import Final

from ..facts.knowledge import Knowledge
from ..facts.vocabulary import Vocabulary, did_you_mean, quoted
from ..query.intent import Intent, Refusal, left_over
from .grammar import Grammar, example_question
from .readings import Reading, chains
from .templates import Template, Templates
from .words import NEGATIONS, Mention, Words

_MAX_MENTIONS: Final = 6  # the longest; the verdict is a refusal whichever is taken
_LIKE_LETTERS: Final = 5  # "manufacturer" is shown a question on `manufactured_by`


def unknown_name(typed: str, vocabulary: Vocabulary) -> Refusal:
    hint = did_you_mean(vocabulary.suggest(typed))
    return Refusal("unknown_subject", f"No fact names {quoted(typed)}.{hint}")


def near_miss(
    literal: Templates, grammar: Grammar, words: Words, plain: list[str], knowledge: Knowledge
) -> Intent | Refusal:
    """A loose reading, which the gate will demote for its left-over words, or a refusal."""
    vocabulary = knowledge.vocabulary
    mentions = words.mentions(vocabulary)[:_MAX_MENTIONS]
    candidates = [
        found
        for templates, forms in ((literal, words.words), (grammar.questions, plain))
        for template in templates.all
        if template.path and all(word in forms for word in template.after + template.before)
        for found in _loose_readings(template, forms, mentions)
    ]
    loose = max(candidates, key=lambda found: (len(found[1]), -found[0].rank), default=None)
    gap = _unknown_gap(literal, grammar, words, plain, vocabulary)
    typed = "" if gap is None else words.typed(gap[0], gap[1])
    if loose is None or len(loose[1]) == len(plain):
        return unknown_name(typed, vocabulary) if typed else _no_wording(words, knowledge)
    reading, covered = loose
    unexplained = [at for at in range(len(plain)) if at not in covered]
    if typed and not any(plain[at] in NEGATIONS for at in unexplained):
        named = reading.subject.names + ([] if reading.target is None else reading.target.names)
        nearest = vocabulary.suggest(typed)
        if nearest and nearest[0] not in named:
            return unknown_name(typed, vocabulary)
    intent = reading.intent(words, words.without(unexplained))
    if isinstance(intent, Intent):
        hint = f" The rest asks for {reading.meaning()}."
        intent.doubt = left_over(words.quote(unexplained), hint)
    return intent


def _loose_readings(
    template: Template, forms: list[str], mentions: list[Mention]
) -> list[tuple[Reading, list[int]]]:
    """The template's words in order around the names, with any others between them."""
    found = []
    for subject in mentions:
        targets: list[Mention | None] = [None]
        if template.middle is not None:
            targets = [mention for mention in mentions if mention.start >= subject.end]
        for target in targets:
            last = target or subject
            covered = [*range(subject.start, subject.end)]
            covered += _in_order(template.before, forms, 0, subject.start)
            covered += _in_order(template.after, forms, last.end, len(forms))
            names = subject.end - subject.start
            if target is not None:
                covered += _in_order(template.middle or [], forms, subject.end, target.start)
                covered += range(target.start, target.end)
                names += target.end - target.start
            if len(covered) == names + template.size:
                covered += [m.start - 1 for m in (subject, last) if _has_article(m, forms)]
                found.append((Reading(template, subject, target, None), sorted(set(covered))))
    return found


def _has_article(mention: Mention, forms: list[str]) -> bool:
    return mention.start > 0 and forms[mention.start - 1] in ("the", "a")


def _in_order(part: list[str], forms: list[str], start: int, end: int) -> list[int]:
    places: list[int] = []
    for at in range(start, end):
        if len(places) < len(part) and forms[at] == part[len(places)]:
            places.append(at)
    return places


def _unknown_gap(
    literal: Templates, grammar: Grammar, words: Words, plain: list[str], vocabulary: Vocabulary
) -> tuple[int, int] | None:
    """The shortest run of words that would complete some wording if it were a name."""
    for pin in words.pins:
        if words.mention(pin, pin + 1, vocabulary) is None:
            return (pin, pin + 1)
    gaps: list[tuple[int, int]] = []
    for template in literal.fitting(words.words, 0) + grammar.questions.fitting(plain, 0):
        if template.middle is not None:
            for a, b, c, d in template.gaps(plain, 0):
                gaps.extend([(a, b), (c, d)])
            continue
        end = len(plain) - len(template.after)
        for chain in chains(grammar, words, plain, len(template.before), end):
            if template.path or chain.inner or chain.outer:
                gaps.append((chain.start, chain.end))
    unknown = [
        (words.after_article(start, end), end)
        for start, end in gaps
        if not words.has_pin_among(start, end) and words.name_in(start, end, vocabulary) is None
    ]
    return min(unknown, key=lambda gap: gap[1] - gap[0]) if unknown else None


def _no_wording(words: Words, knowledge: Knowledge) -> Refusal:
    message = f"No known wording fits this question. {knowledge.relations.listing()}"
    opened = {word[:_LIKE_LETTERS] for word in words.words if len(word) >= _LIKE_LETTERS}
    for relation in sorted(
        knowledge.relations.all, key=lambda each: each.name[:_LIKE_LETTERS].lower() not in opened
    ):
        for links in knowledge.links[relation.name]:
            name = "" if links.backward else links.some_source()
            if name:
                shown = name if name.replace(" ", "").isalnum() else f"[{name}]"
                return Refusal("no_intent", f"{message} Try: {example_question(relation, shown)}")
    return Refusal("no_intent", f'{message} There are no facts yet. Try: "Actually A causes B."')
