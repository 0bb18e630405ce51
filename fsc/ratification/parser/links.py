"""Read the words that tie a clause to its noun: "that were not directly owned by"."""

from typing import Final

from ..lexicon.senses import LOOSE, SLIGHT, STEP, Claim
from .chart import Chart, Parse, best
from .meaning import INDIRECT, NAMED, NO_LINK, ONCE, REPEATED, WHEREIN, Link, names_a_relation

_OPENS_A_LINK: Final = frozenset(
    """relative clause preposition modal do have be not no neither depth within article verb hint
    light impact named without except outside do_not is_not has_not ending_up superlative""".split()
)
_OPENS_AN_OBJECT: Final = frozenset({"name", "kind", "role"})


class Links:
    def __init__(self, chart: Chart) -> None:
        self._chart = chart
        self._links: dict[int, list[Parse[Link]]] = {}

    def at(self, start: int) -> list[Parse[Link]]:
        """Every part is optional, so one of these has no words."""
        if start not in self._links:
            found = [Parse(start, NO_LINK)]
            if not self._chart.has_any(start, _OPENS_A_LINK):
                return found
            found += self._relative(found[0])
            found += [each for parse in found for each in self._contracted(parse)]
            for categories in (("modal",), ("do", "have", "be"), ("not",), ("have", "be")):
                found += [each for parse in found for each in self._helper(parse, categories)]
            found += [
                each
                for parse in found
                if parse.value.auxiliary or parse.value.relative
                for each in self._chart.after(parse.meaning(parse.value, SLIGHT), "either")
            ]
            found += [each for parse in found for each in self.depth(parse) + self._end_up(parse)]
            found += [each for parse in found for each in self._verb(parse) + self._last(parse)]
            if self._chart.has("we") and self._chart.has("hint"):
                found += [each for parse in found for each in self._by_us(parse)]
            found += [each for parse in found if parse.value.verb for each in self.depth(parse)]
            found += [each for parse in found for each in self._preposition(parse)]
            found += [each for parse in found for each in self._helper(parse, ("no", "neither"))]
            self._links[start] = best(found)
        return self._links[start]

    def _relative(self, parse: Parse[Link]) -> list[Parse[Link]]:
        chart, found = self._chart, []
        for word in chart.at(parse.end, "relative"):
            found.append(word.meaning(Link(relative="that")))
        for word in chart.at(parse.end, "clause"):
            found.append(word.meaning(Link(relative="whose")))
        found += chart.after(
            Parse(parse.end, Link(relative="that", preposition=WHEREIN), STEP), "where"
        )
        for word in chart.at(parse.end, "preposition"):  # "on which"
            link = Link(relative="that", preposition=word.value.sense.text)
            found += chart.after(word.meaning(link), "relative")
        return found

    def _contracted(self, parse: Parse[Link]) -> list[Parse[Link]]:
        """ "Dont", typed with no apostrophe, is one word."""
        return [
            parse.then(word, parse.value._replace(negated=True, auxiliary=auxiliary))
            for category, auxiliary in (("do_not", "do"), ("is_not", "be"), ("has_not", "have"))
            for word in self._chart.at(parse.end, category)
        ]

    def _helper(self, parse: Parse[Link], categories: tuple[str, ...]) -> list[Parse[Link]]:
        link, found = parse.value, []
        for category in categories:
            for word in self._chart.at(parse.end, category):
                text = word.value.sense.text
                if category in ("not", "no", "neither"):
                    if not link.negated:
                        found.append(parse.then(word, link._replace(negated=True)))
                elif text == "having":
                    found.append(parse.then(word, link._replace(preposition="with")))
                elif category == "have" or category != link.auxiliary or text == "being":
                    tense = link.tense or (text if text in ("past", "present") else "")
                    found.append(parse.then(word, link._replace(auxiliary=category, tense=tense)))
        return found

    def depth(self, parse: Parse[Link]) -> list[Parse[Link]]:
        """ "Directly", "at any depth" or "within two hops"."""
        chart, link = self._chart, parse.value
        if link.repeat is not None:
            return []
        found = [
            parse.then(word, link._replace(repeat=repeat_for(word.value)))
            for word in chart.at(parse.end, "depth")
        ]
        for word in chart.at(parse.end, "stopovers") if names_a_relation(link) else []:
            legs = word.value.sense.number + 1
            found.append(parse.then(word, link._replace(repeat=f"{{1,{legs}}}")))
        for within in chart.after(parse, "within"):
            for number in chart.at(within.end, "number"):
                if is_count(number.value):
                    bounded = link._replace(repeat=f"{{1,{number.value.sense.number}}}")
                    counted = within.then(number, bounded)
                    found += chart.after(counted, "steps")
                    for noun in chart.at(counted.end, "kind") + chart.at(counted.end, "role"):
                        is_hop = link.verb is not None and noun.value.sense.text == link.verb.text
                        # "Within one connection" may be one flight or two.
                        if is_hop and not chart.word(noun.end - 1).startswith("connection"):
                            found.append(counted.then(noun, bounded, -STEP))  # "two flights"
        return found

    def _end_up(self, parse: Parse[Link]) -> list[Parse[Link]]:
        """What "ends up needing" X is needing it at some depth."""
        link = parse.value._replace(auxiliary="be", repeat=REPEATED)
        return self._chart.after(parse.meaning(link), "ending_up")

    def _by_us(self, parse: Parse[Link]) -> list[Parse[Link]]:
        """Those that "we hired" were hired, as the facts are the asker's own."""
        link, found = parse.value, []
        if link.verb is not None or link.auxiliary not in ("do", "have") or link.tense == "present":
            return []
        for we in self._chart.at(parse.end, "we"):
            for verb in self._chart.at(we.end, "hint") if we.value.sense.text == "we" else []:
                done = link._replace(auxiliary="be", verb=verb.value.sense, form="past")
                if not self._chart.has_any(verb.end, _OPENS_AN_OBJECT):
                    found.append(parse.then(we, None).then(verb, done, LOOSE))
        return found

    def _last(self, parse: Parse[Link]) -> list[Parse[Link]]:
        """ "Last ordered", "most recently stayed"."""
        chart, found = self._chart, []
        for word in [] if parse.value.negated else chart.at(parse.end, "superlative"):
            if chart.word(word.end - 1) in ("last", "first", "recently"):
                dated = parse.then(word, parse.value._replace(when=word.value.sense))
                found += [each for each in self._verb(dated) if each.value.form == "past"]
        return found

    def _verb(self, parse: Parse[Link]) -> list[Parse[Link]]:
        chart, link, found = self._chart, parse.value, []
        for start in chart.maybe(parse, "article") if link.auxiliary in ("", "be") else [parse]:
            for category in ("verb", "hint", "light", "impact"):
                for word in chart.at(start.end, category):
                    claim = word.value
                    if start is parse or (not claim.form and category == "verb"):
                        found.append(
                            start.then(word, link._replace(verb=claim.sense, form=claim.form))
                        )
        for word in chart.at(parse.end, "named") if not link.preposition else []:
            found.append(parse.then(word, link._replace(preposition=NAMED)))
        return found

    def _preposition(self, parse: Parse[Link]) -> list[Parse[Link]]:
        chart, link, found = self._chart, parse.value, []
        if link.preposition:
            return []
        particles = [
            w
            for w in chart.at(parse.end, "particle")
            if link.verb and link.verb.particle == w.value.sense.text
        ]
        for word in chart.at(parse.end, "preposition") + particles:
            said = word.value.sense.text
            found.append(parse.then(word, link._replace(preposition=said)))
            if link.verb is not None and link.verb.particle == said:  # "depended on by"
                for by in chart.at(word.end, "by"):
                    both = link._replace(preposition=f"{said} {by.value.sense.text}")
                    found.append(found[-1].then(by, both))
        if not link.negated and link.verb is None:
            for word in chart.at(parse.end, "without"):
                found.append(parse.then(word, link._replace(negated=True, preposition="with")))
        for word in [] if link.negated else chart.at(parse.end, "outside"):
            found.append(parse.then(word, link._replace(negated=True, preposition="in")))
        for word in chart.at(parse.end, "except") if link == NO_LINK else []:
            found.append(parse.then(word, Link(negated=True, preposition="as"), SLIGHT))
        return found


def repeat_for(depth: Claim) -> str:
    return {"deep": REPEATED, "indirect": INDIRECT}.get(depth.sense.text, ONCE)


def is_count(number: Claim) -> bool:
    value = number.sense.number
    return (
        not (number.sense.text or number.sense.unit) and 0 < value < 10**9 and str(value).isdigit()
    )


def is_finite(link: Link) -> bool:
    """Whether the clause can only be a question's main verb: "are owned by", not "owned by"."""
    has_tense = bool(link.auxiliary) or (link.verb is not None and link.form in ("s", "base"))
    return has_tense and not link.relative


def merged(before: Link, after: Link) -> Link | None:
    """The two halves of "does X not depend on", which its subject parts."""
    fronted = "in" if before.preposition == WHEREIN else before.preposition
    clashes = [
        before.negated and after.negated,
        fronted and after.preposition not in ("", fronted),
        before.repeat is not None and after.repeat is not None,
        before.verb is not None or after.relative or after.when,
    ]
    if any(clashes):
        return None
    return Link(
        before.negated or after.negated,
        before.relative,
        after.auxiliary or before.auxiliary,
        before.tense or after.tense,
        after.verb,
        after.form,
        after.repeat if before.repeat is None else before.repeat,
        fronted or after.preposition,
        is_gap=True,
    )
