"""The further words that ontologies have for their terms, and which of them name a term."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from ...facts.builder import FactsBuilder
from ...facts.vocabulary import fold, quoted
from .term import Term


class Synonyms:
    """An exact synonym is an alias. The rest are hints: they explain, but never answer."""

    def __init__(self) -> None:
        self.exact: set[tuple[str, str]] = set()  # a key and a text
        self.loose: set[tuple[str, str, str]] = set()  # and its scope, such as "broad"
        self.foreign: set[tuple[str, str, str]] = set()  # a label, and its language
        self.obsolete: set[str] = set()
        self.replacements: defaultdict[str, set[str]] = defaultdict(set)

    def record(
        self, terms: Mapping[str, Term], names: Mapping[str, str], builder: FactsBuilder
    ) -> None:
        if not (self.exact or self.loose or self.foreign or self.obsolete):
            return
        owners: defaultdict[str, set[str]] = defaultdict(set)
        for key, name in names.items():
            for text in () if terms[key].literal else terms[key].texts():
                owners[fold(text)].add(name)

        def others(key: str, text: str) -> list[str]:
            return sorted(owners.get(fold(text), set()) - {names[key]})

        hints = {hint for hint in self._retirements(terms, names) if fold(hint[0]) not in owners}
        for key, text in self.exact:
            if key in names and others(key, text):  # a term's own name wins
                hints.add((text, names[key], f"{quoted(text)} is also a synonym of {names[key]}."))
            elif key in names and text != names[key]:
                builder.aliases[text] = sorted({names[key], *builder.aliases.get(text, [])})
        exact = {fold(text) for key, text in self.exact if key in names}
        for key, text, scope in self.loose:
            if key in names and fold(text) not in owners and fold(text) not in exact:
                sentence = f"{quoted(text)} is only a {scope} synonym of {names[key]}."
                hints.add((text, names[key], sentence))
        for key, text, language in self.foreign:
            for other in others(key, text) if key in names else ():
                sentence = f"{quoted(text)} is the label of {names[key]} in another language"
                hints.add(
                    (text, names[key], f"{sentence} (@{language}); {other} is another thing.")
                )
        for text, name, sentence in sorted(hints):
            builder.hints.setdefault(text, []).append([name, sentence])

    def _retirements(
        self, terms: Mapping[str, Term], names: Mapping[str, str]
    ) -> Iterator[tuple[str, str, str]]:
        for key in self.obsolete:
            label = terms[key].plain_name()
            successors = [each for each in self.replacements[key] if each in names]
            # OBO's editors put "obsolete" before the name by which people knew the term.
            for text in {*terms[key].texts(), label.removeprefix("obsolete ")}:
                for each in successors:
                    successor = f"{terms[each].plain_name()} ({min(terms[each].ids)[1]})"
                    cause = f"is obsolete, and was replaced by {successor}"
                    yield text, names[each], f"{quoted(text)} {cause}."
                if not successors:
                    yield text, "", f"{quoted(text)} is obsolete."
