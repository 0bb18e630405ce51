"""Words that are safe to reword only beside certain others, by rules of English."""

from collections.abc import Iterator
from itertools import product

from ..ratification.general.equivalents import LIGHT_VERBS, NAMING
from ..ratification.inflection import ends_in_s, is_past, noun_forms
from ..ratification.learned.cues import turn_in
from ..ratification.learned.scores import leave_out_signs
from ..ratification.learned.terms import NAME, stem
from ..ratification.learned_wording import LearnedWording
from ..ratification.lexicon.forms import verb_forms, verb_of_agent
from .clauses import clauses, verb_of
from .known_words import Known
from .lexicon import agent_nouns

Pairs = Iterator[tuple[str, str]]


def set_phrases(
    learned: LearnedWording, known: Known, verbs: dict[str, str], same_as: dict[str, str]
) -> dict[str, str]:
    """`verbs` and `same_as` are the synonyms so far, and the words that they stand for."""
    # Each cue as the examples spelt it, and each synonym of one.
    said = sorted({word for words in known.wordings for word in words})
    forms = {word: known.glossary.known(word) for word in said} | verbs | same_as
    forms = {form: term for form, term in forms.items() if known.relations(term)}
    return dict(
        [
            *_light_verbs(learned, known),
            *_around_bridges(learned, known),
            *_around_agents(learned, known),
            *_companions(learned, known, forms),
            *_loose_by(learned, known),
            *_respelt(learned, known, forms),
            *clauses(learned, known, forms),
        ]
    )


def _light_verbs(learned: LearnedWording, known: Known) -> Pairs:
    """What was "made by the author" was written: the noun gives the verb its sense."""
    verbs = list(filter(known.is_spare, LIGHT_VERBS)) if learned.bridges else []
    for verb, noun in product(verbs, agent_nouns(learned)):
        own = _own_verb(noun, learned) if "also" in learned.turning else ""
        for form in noun_forms(noun):
            for before in ("", "the ", "the same ", f"{NAME} ", f"the {NAME} ", f"{NAME} 's "):
                yield f"{verb} by {before}{form}", f"by {before}{form}"
            alsos = ["also", "have also" if ends_in_s(form) else "has also"] if own else []
            for doer, also in product([form, f"{form} of {NAME}"], alsos):
                yield f"{doer} {also} {verb}", f"{doer} also {own}"


def _own_verb(noun: str, learned: LearnedWording) -> str:
    """The cue "wrote" for "writer", or nothing."""
    past, relations = (verb_of_agent(noun.removesuffix("s")), "past"), learned.cues[noun].relations
    alike = [term for term, cue in learned.cues.items() if cue.relations == relations]
    return max([term for term in alike if verb_forms(term)[0] == past], default="")


def _around_bridges(learned: LearnedWording, known: Known) -> Pairs:
    """Words that are plain only beside such a noun: "other books", "books where"."""
    turns = [path for text in learned.paths if turn_in(path := tuple(text.split("/")))]
    signs = set(learned.leave_out)
    for noun in learned.bridges:
        leaves_out = all(signs.intersection(leave_out_signs([noun], path)) for path in turns)
        if "also" in learned.turning and leaves_out and known.is_spare("other else"):
            yield f"other {noun}", f"{noun} also"
            yield from [(f"{asks} else", f"{asks} also") for asks in ("what", "who")]
        if learned.owning and ends_in_s(noun) and known.is_spare("made"):
            yield f"{noun} made by {NAME}", f"{noun} by {NAME}"
        for title, form in product(filter(known.is_spare, ("title", "titles")), noun_forms(noun)):
            yield f"the {title} of the {form}", f"the {form}"
        if known.is_spare("where"):
            yield f"{noun} where", f"{noun} in which"
        for form, naming in product(noun_forms(noun), filter(known.is_spare, NAMING)):
            yield f"the {form} {naming} {NAME}", f"the {form} {NAME}"


def _around_agents(learned: LearnedWording, known: Known) -> Pairs:
    """Elsewhere, "from" may give a direction and "than" may compare."""
    has_from = bool(learned.bridges) and known.is_spare("from")
    for form in [form for noun in agent_nouns(learned) for form in noun_forms(noun)]:
        if "same" in learned.turning:
            yield f"same {form} than", f"same {form} as"
        if has_from:
            yield f"{form} from {NAME}", f"{form} of {NAME}"
        for bridge in learned.bridges if has_from else []:
            for rest in (f"the {form} of", f"the same {form}"):
                yield f"{bridge} from {rest}", f"{bridge} by {rest}"


def _companions(learned: LearnedWording, known: Known, forms: dict[str, str]) -> Pairs:
    """Where the examples say "sang (songs) together with", and never a plain "with", it is that."""
    joint: dict[str, set[str]] = {}  # a verb, and what may stand before its "together"
    plain = set()
    is_asked_plainly = False
    for words in known.wordings if "together" in learned.turning else []:
        if "with" in words and set(words).isdisjoint(learned.turning):
            is_asked_plainly |= "who" in words or "whom" in words
        for at, word in enumerate(words[1:], 1):
            has_noun = at > 1 and words[at - 1] in learned.bridges
            verb = verb_of(words[at - 1 - has_noun])
            if word == "together":
                joint.setdefault(verb, set()).update(learned.bridges if has_noun else [""])
            elif word == "with" and set(words).isdisjoint(learned.turning):
                plain.add(verb)
    for does in ("did", "does", "has") if joint and not is_asked_plainly else ():
        yield f"with whom {does}", f"together with who {does}"
    for form, term in forms.items():
        for noun in sorted(joint.get(verb_of(term), ())) if verb_of(term) not in plain else []:
            between = f" {noun}" if noun else ""
            yield f"{form}{between} with", f"{term}{between} together with"


def _respelt(learned: LearnedWording, known: Known, forms: dict[str, str]) -> Pairs:
    """The same word, joined or split: "cowrote" and "song writer"."""
    agents = agent_nouns(learned)
    for form, term in forms.items() if {"co", "-"} <= set(learned.turning) else ():
        is_doing = is_past(form) or term in agents or ("-", form) in known.pairs
        is_shared = any(known.relations(term) == known.relations(noun) for noun in agents)
        if is_doing and is_shared and " " not in form and not known.glossary.known(f"co{form}"):
            yield f"co{form}", f"co - {term}"
    for long, short in product(agents, agents):
        first = stem(long).removesuffix(stem(short))
        if 2 < len(first) < len(stem(long)) and known.relations(long) == known.relations(short):
            for form, gap in product(noun_forms(short), (" ", " - ")):
                yield f"{first}{gap}{form}", long


def _loose_by(learned: LearnedWording, known: Known) -> Pairs:
    """ "The words used by the books" are the examples' "words used in the books"."""
    for verb, cue in learned.cues.items():
        is_placed = (verb, "in") in known.pairs and (verb, "by") not in known.pairs
        if cue.kind == "bound" and is_past(verb) and is_placed:
            for noun, article in product(learned.bridges, ("", "the ")):
                yield f"{verb} by {article}{noun}", f"{verb} in {article}{noun}"
