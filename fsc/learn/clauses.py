"""Clauses that say in other words what the examples say, by rules of English."""

from collections.abc import Iterator
from itertools import product

from ..ratification.general.equivalents import SAME_NOUN
from ..ratification.inflection import ends_in_s, is_past, with_s
from ..ratification.learned.terms import NAME
from ..ratification.learned_wording import LearnedWording
from ..ratification.lexicon.forms import singular, verb_forms, verb_of_agent
from .known_words import Known
from .lexicon import agent_nouns

Pairs = Iterator[tuple[str, str]]

# In capitals: a noun such as "songs", its DOER "singer", and its verb as in "SUNG by".
_SUNG_BY = [
    "SONGS whose DOER is {}",
    "SONGS whose DOER was {}",
    "the DOER {} 's SONGS",
    *[f"SONGS with {{}} as {one}DOER" for one in ("", "a ", "an ", "the ", "their ")],
    *[
        f"SONGS {link} which {{}} {be} {one} DOER"
        for link, be, one in product(("in", "of"), ("is", "was"), ("a", "an", "the"))
    ],
]


def clauses(learned: LearnedWording, known: Known, forms: dict[str, str]) -> Pairs:
    """`forms` are the words that stand for a cue. A clause that an example has keeps its sense."""
    said = "\n".join([f" {' '.join(words)} " for words in known.wordings])
    found = [
        *_doers(learned, known, forms),
        *_titles(learned, forms),
        *_relatives(learned, forms),
        *_participles(known, forms),
        *_asked_nouns(known, forms),
    ]
    return ((new, old) for new, old in found if f" {new} " not in said)


def verb_of(word: str) -> str:
    """What all forms of a verb share."""
    return verb_forms(word)[0][0]


def _doers(learned: LearnedWording, known: Known, forms: dict[str, str]) -> Pairs:
    """A noun for its own verb, or beside it: "whose singer is X", "the singer who sang X"."""
    things = list(filter(ends_in_s, learned.bridges))
    for sung_by in learned.owning.values():
        verb = verb_of(sung_by.split()[0])
        agents = [term for term in agent_nouns(learned) if _is_doer(term, verb)]
        doers = {singular(form): term for form, term in forms.items() if term in agents}
        for doer, songs, clause in product(doers, things, _SUNG_BY):
            new = clause.replace("DOER", doer).replace("SONGS", songs)
            yield new, f"{songs} {sung_by} {NAME}"
        for form, term in forms.items():
            if verb_of(term) != verb or not is_past(form.split()[0]):
                continue
            links = ["", "in "] if (term, "in") in known.pairs else [""]
            for (doer, noun), link in product(doers.items(), links):
                yield f"the {doer} who {form} {link}{NAME}", f"the {noun} of {NAME}"
            if agents and "same" in learned.turning and known.is_spare("person"):
                yield f"{form} by the same person", f"{term} by the same {agents[0]}"


def _titles(learned: LearnedWording, forms: dict[str, str]) -> Pairs:
    """In "songs that the singer X wrote", the noun says who X is, and asks for no hop."""
    verbs = {verb_of(sung_by.split()[0]) for sung_by in learned.owning.values()}
    agents = [term for term in agent_nouns(learned) if any(_is_doer(term, v) for v in verbs)]
    doers = {singular(form) for form, term in forms.items() if term in agents}
    leads = ["that", "which", *filter(ends_in_s, learned.bridges)]
    for form, term in forms.items():
        if verb_of(term) in verbs and is_past(form):
            for lead, doer, has in product(leads, sorted(doers), ("", "has ")):
                yield f"{lead} the {doer} {NAME} {has}{form}", f"{lead} {NAME} {term}"


def _is_doer(noun: str, verb: str) -> bool:
    """Whether it names who does that, as "writer", "songwriter" and "author" do for "write"."""
    one = singular(noun)
    return any(verb_of_agent(each).endswith(verb) for each in [one, *SAME_NOUN.get(one, [])])


def _relatives(learned: LearnedWording, forms: dict[str, str]) -> Pairs:
    """In "who are the singers who sang", as in "which singers sang", two words name one hop."""
    agents = agent_nouns(learned)
    for one, term in {singular(f): term for f, term in forms.items() if term in agents}.items():
        many = with_s(one)
        for asked in (f"is the {one}", f"was the {one}", f"are the {many}", f"were the {many}"):
            for has in ("", " have" if asked.endswith(many) else " has"):
                yield f"who {asked} who{has}", f"which {term}"
        if "same" in learned.turning:
            yield f"common {one} with", f"same {term} as"
        for songs in filter(ends_in_s, learned.bridges):
            yield f"{songs} by {NAME} {many}", f"{songs} by {NAME} 's {term}"
            yield f"{NAME} {many} ' {songs}", f"{NAME} 's {term} 's {songs}"


def _participles(known: Known, forms: dict[str, str]) -> Pairs:
    """What "got released" was released, and "X-written songs" are "X written songs"."""
    for form, term in forms.items():
        if is_past(form):
            kept = form if known.glossary.known(form) else term
            yield f"{NAME} - {form}", f"{NAME} {kept}"
            for get in ("get", "gets", "got") if known.is_spare("get got") else ():
                yield f"{get} {form}", f"be {kept}"


def _asked_nouns(known: Known, forms: dict[str, str]) -> Pairs:
    """Where the examples ask "what topics is X about", "what are the themes of X" asks the same."""
    for words in known.wordings:
        if len(words) == 5 and words[0] == "what" and words[2:4] == ["is", NAME]:
            noun = known.glossary.known(words[1])
            if known.relations(noun) == known.relations(words[4]):
                for form, term in forms.items():
                    if ends_in_s(form) and known.glossary.known(term) == noun:
                        yield f"what are the {form} of {NAME}", " ".join(words)
