"""The forms of English verbs and nouns.

Where spelling leaves a form open, every candidate is given: a non-word matches no question.
"""

import re
from typing import Final

PREPOSITIONS: Final = frozenset(
    """about above across after against along among around as at before behind below beside between
    by during for from in inside into near of off on onto outside over through to towards under
    until upon via with within""".split()
)
_IRREGULAR: Final = [
    line.split()
    for line in """be was been, bear bore born, beat beat beaten, become became become,
    begin began begun, bind bound bound, break broke broken, bring brought brought,
    build built built, buy bought bought, catch caught caught, choose chose chosen, come came come,
    cut cut cut, dig dug dug, do did done,
    draw drew drawn, drive drove driven, eat ate eaten, feed fed fed,
    fight fought fought, find found found, fly flew flown, forbid forbade forbidden, get got got,
    give gave given, go went gone, grow grew grown, have had had, hear heard heard, hide hid hidden,
    hit hit hit, hold held held, keep kept kept, know knew known, lead led led, leave left left,
    lend lent lent, lose lost lost, make made made, mean meant meant, meet met met,
    override overrode overridden, oversee oversaw overseen, pay paid paid, put put put,
    read read read, ride rode ridden, run ran run, say said said, see saw seen, sell sold sold,
    send sent sent, set set set, show showed shown, sing sang sung, sit sat sat, speak spoke spoken,
    spend spent spent,
    stand stood stood, steal stole stolen, take took taken, teach taught taught, tell told told,
    throw threw thrown, wear wore worn, win won won, write wrote written""".split(",")
]
_PAST_FORMS: Final = {forms[0]: forms[1:] for forms in _IRREGULAR}
BASE_OF_PAST: Final = {past: forms[0] for forms in _IRREGULAR for past in forms[1:]}
_PLURALS: Final = {"child": "children", "person": "people", "wife": "wives"}
SINGULARS: Final = {plural: singular for singular, plural in _PLURALS.items()}


def ends_in_s(word: str) -> bool:
    """Whether `word` is a plural or a third person, unlike "boss" or "status"."""
    return len(word) > 2 and word.endswith("s") and not word.endswith(("ss", "us", "is", "ias"))


def is_past(word: str) -> bool:
    if word in BASE_OF_PAST:
        return word not in _PAST_FORMS or word == "found"
    return len(word) > 3 and word.endswith("ed") and not word.endswith("eed")


def with_s(word: str) -> str:
    if word == "have":
        return "has"
    if re.search("[^aeiou]y$", word):
        return word[:-1] + "ies"
    return word + ("es" if re.search("(s|x|z|ch|sh|o)$", word) else "s")


def without_s(word: str) -> list[str]:
    """The likeliest form first."""
    if word == "has":
        return ["have"]
    if word.endswith("ies") and len(word) > 4:
        return [word[:-3] + "y", word[:-1]]
    if re.search("(ss|x|zz|ch|sh|o)es$", word):
        return [word[:-2], word[:-1]]
    return [word[:-1], word[:-2]] if word.endswith("ses") else [word[:-1]]


def base_forms(verb: str) -> list[str]:
    if verb == "has" or ends_in_s(verb):
        return without_s(verb)
    if verb in BASE_OF_PAST:
        return [BASE_OF_PAST[verb]]
    if verb.endswith("ied"):
        return [verb[:-3] + "y", verb[:-1]]
    if not verb.endswith("ed") or len(verb) < 4:
        return [verb]
    stem = verb[:-2]
    if verb.endswith("eed"):
        return [verb, stem]
    return [stem, stem[:-1]] if stem[-1] == stem[-2] else [stem, stem + "e"]


def past_forms(base: str) -> list[str]:
    """The past tense and the past participle."""
    if base in _PAST_FORMS:
        return _PAST_FORMS[base]
    if base.endswith("e"):
        return [base + "d"]
    if re.search("[^aeiou]y$", base):
        return [base[:-1] + "ied"]
    doubles = re.search("[^aeiou][aeiou][^aeiouwxy]$", base)
    return [base + "ed", base + base[-1] + "ed"] if doubles else [base + "ed"]


def superlative_of(adjective: str) -> str:
    if len(adjective) > 5 or adjective.endswith("ed"):
        return f"most {adjective}"
    if re.search("[^aeiou][aeiou][^aeiouwxy]$", adjective):
        return f"{adjective}{adjective[-1]}est"
    return re.sub("e$", "", re.sub("(?<=[^aeiou])y$", "i", adjective)) + "est"


def noun_forms(noun: str) -> list[str]:
    """Singular and plural of a noun of any length: "place of birth", "places of birth"."""
    head, of, rest = noun.partition(" of ")
    lead, space, word = head.rpartition(" ")
    if word in _PLURALS or word in SINGULARS:
        others = [_PLURALS.get(word) or SINGULARS[word]]
    else:
        others = without_s(word) if ends_in_s(word) else [with_s(word)]
    return [noun, *[lead + space + other + of + rest for other in others]]
