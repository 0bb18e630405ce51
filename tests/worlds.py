"""An invented world of families, and questions about it in many wordings, for the learner's tests.

Names are bare and have underscores, most wordings occur once, and chains may return to their
subject.
"""

import random

from fsc import Facts
from fsc.learn import Example

KIN = {
    "parents": "parent,father,mother,dad,mom,papa,mama",
    "children": "child,son,daughter,kid,offspring,heir,little one",
    "spouse": "spouse,wife,husband,couple,darling,other half,better half,partner",
}
TRAITS = {
    "nationality": "nationality,nation,homeland,country",
    "gender": "gender,sex",
    "religion": "religion,faith,religious belief,type of religion",
    "profession": "profession,job,occupation,line of business,work",
    "place_of_birth": "place of birth,place_of_birth,birthplace,hometown",
    "place_of_death": "place of death,place_of_death",
    "cause_of_death": "cause of death,cause_of_death",
    "ethnicity": "ethnicity,race",
    "institution": "institution,organization,educational institution",
    "location": "location,address,living place",
}
FRAMES = ["what is the {} ?", "what is {} ?", "the {} ?", "{} ?", "what is the name of the {} ?"]
SENTENCES = {
    "nationality": ["where does {} come from ?", "which nationality is {} ?"],
    "gender": ["is {} a man or a woman ?", "what gender is {} ?"],
    "religion": ["what religion does {} follow ?", "what faith does {} practice ?"],
    "profession": ["what does {} do for a living ?", "what is {} working on ?"],
    "place_of_birth": ["where was {} born ?", "what city was {} born in ?"],
    "place_of_death": ["where did {} die ?", "what city did {} die in ?"],
    "cause_of_death": ["how did {} die ?", "what did {} die from ?", "what killed {} ?"],
    "institution": ["where does {} work ?", "which organization does {} work for ?"],
    "location": ["where does {} live ?", "please tell me where {} is staying ?"],
    "spouse": ["who did {} marry ?"],
}
GRAND = {"parents": "grandfather,grandmother,grandparent", "children": "grandson,grandchild"}
SYLLABLES = "ka lo mi ra te vu zo bel dor fin gus har".split()


class World:
    def __init__(self, seed: int, people: int = 600) -> None:
        self.random = random.Random(seed)
        self.tails: dict[tuple[str, str], list[str]] = {}
        self.people = sorted({self.name() for _ in range(people)})
        self.random.shuffle(self.people)
        self.populate()

    def name(self) -> str:
        first, last = ("".join(self.random.sample(SYLLABLES, 2)) for _ in range(2))
        return first + self.random.choice(["_", "_of_", "_the_"]) + last

    def add(self, head: str, relation: str, tail: str, chance: float = 1.0) -> None:
        if self.random.random() < chance and tail not in self.tails.get((head, relation), []):
            self.tails.setdefault((head, relation), []).append(tail)

    def populate(self) -> None:
        """As in real data, a fact is not always matched by its converse."""
        for at, person in enumerate(self.people):
            if at % 2:
                self.add(person, "spouse", self.people[at - 1], 0.8)
                self.add(self.people[at - 1], "spouse", person, 0.8)
            if at > 20:
                first = self.random.randrange(max(0, at - 80), at - 10)
                for parent in [first, first ^ 1][: self.random.choice([1, 1, 2])]:
                    self.add(person, "parents", self.people[parent], 0.8)
                    self.add(self.people[parent], "children", person, 0.7)
            self.add(person, "gender", self.random.choice(["male", "female"]), 0.7)
            for trait in sorted(TRAITS.keys() - {"gender"}):
                kind = "town" if "place" in trait or trait == "location" else trait[:3]
                value = self.random.randrange(40 if kind == "town" else 6)
                self.add(person, trait, f"{kind}_{SYLLABLES[value % 12]}{value}", 0.35)
        # Things whose names are also words of the questions.
        for word in ("the", "name", "work", "man"):
            self.add(word, "profession", "word")

    def facts(self) -> Facts:
        return Facts((h, r, tail) for (h, r), tails in self.tails.items() for tail in tails)

    def follow(self, subject: str, path: list[str]) -> list[str]:
        reached = [subject]
        for hop in path:
            reached = sorted({t for name in reached for t in self.tails.get((name, hop), [])})
        return reached

    def path(self, subject: str, hops: int) -> list[str]:
        last = self.random.choice([*KIN, *KIN, *TRAITS])
        return [*self.random.choices(list(KIN), k=hops - 1), last]

    def noun(self, relation: str) -> str:
        return self.random.choice({**KIN, **TRAITS}[relation].split(","))

    def chain(self, subject: str, path: list[str]) -> str:
        nouns = [self.noun(relation) for relation in path]
        if path[1:2] == path[:1] and path[0] in GRAND and self.random.random() < 0.3:
            nouns[:2] = [self.random.choice(GRAND[path[0]].split(","))]
        owned = self.random.randint(0, len(nouns))
        return " of ".join([*nouns[owned:][::-1], " 's ".join([subject, *nouns[:owned]])])

    def prompt(self, subject: str, path: list[str]) -> str:
        if path[-1] in SENTENCES and self.random.random() < 0.35:
            sentence = self.random.choice(SENTENCES[path[-1]])
            return sentence.format(self.chain(subject, path[:-1]))
        frames = [*FRAMES, "who is the {} ?"] if path[-1] in KIN else FRAMES
        return self.random.choice(frames).format(self.chain(subject, path))

    def examples(
        self, count: int, hops: tuple[int, ...] = (2, 3), partial: float = 0, wrong: float = 0
    ) -> list[Example]:
        """A share `partial` lists just one of its answers, and a share `wrong` a random one."""
        found: list[Example] = []
        while len(found) < count:
            subject = self.random.choice(self.people)
            path = self.path(subject, self.random.choice(hops))
            answers = self.follow(subject, path)
            if answers:
                if self.random.random() < partial:
                    answers = [self.random.choice(answers)]
                if self.random.random() < wrong:
                    answers = self.random.choice(list(self.tails.values()))
                name = f"{len(found)} {'/'.join(path)}"
                found.append(Example(name, self.prompt(subject, path), answers))
        return found


class Catalogue(World):
    """Hundreds of relations with long names, which questions call by the last part."""

    def populate(self) -> None:
        words = [f"{first}{second}um" for first in SYLLABLES for second in SYLLABLES[:8]]
        labels = [*words, *(f"{word}s" for word in words[:20])]
        labels += ["_".join(self.random.sample(words, 2)) for _ in range(100)]
        kinds = 30
        for kind in range(kinds):
            for rank in range(1, 12):
                label = labels[int(len(labels) * self.random.random() ** 2)]
                tails = self.people[self.random.randrange(kinds) :: kinds]
                for head in self.people[kind::kinds]:
                    for tail in self.random.sample(tails, self.random.choice([1, 1, 2])):
                        self.add(head, f"__shop__kind{kind}__{label}", tail, 0.9 / rank**1.5)
        self.relations: dict[str, list[str]] = {}
        for head, relation in self.tails:
            self.relations.setdefault(head, []).append(relation)

    def path(self, subject: str, hops: int) -> list[str]:
        path = []
        for _ in range(hops):
            path.append(self.random.choice(self.relations.get(subject, ["none"])))
            subject = self.random.choice(self.tails.get((subject, path[-1]), [subject]))
        return path

    def noun(self, relation: str) -> str:
        return relation.rpartition("__")[2]
