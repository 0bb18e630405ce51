"""Made-up provinces, towns and rivers, with questions in words that the lexicon lacks."""

import random

from fsc import load_facts
from fsc.learn import Example

PROVINCES = "Arden Brisa Corvo Dunmar Elst Farrow Galt Hollin Istra Jorvik Kessa Lumen".split()
_STARTS, _ENDS = "Al Bex Cor Dray Eld Fen Gor Hal".split(), "by ton wick ford mouth".split()


class Lands:
    def __init__(self):
        draw = random.Random(3)
        self.provinces = {
            name: (draw.randrange(1_000, 90_000), draw.randrange(10**5, 10**7))
            for name in PROVINCES
        }
        towns = [start + end for start in _STARTS for end in _ENDS]
        self.towns = {
            name: (PROVINCES[at % 12], draw.randrange(20_000, 300_000), draw.randrange(5, 900))
            for at, name in enumerate(towns)
        }
        self.rivers = {
            f"{start}water": (PROVINCES[at], draw.randrange(50, 2_000))
            for at, start in enumerate(_STARTS)
        }

    def write(self, folder):
        folder.mkdir()
        for name, header, rows in (
            ("province", "name,area,population", self.provinces),
            ("town", "name,province,population,elevation", self.towns),
            ("river", "name,province,length", self.rivers),
        ):
            lines = [",".join(map(str, [key, *row])) for key, row in rows.items()]
            (folder / f"{name}.csv").write_text("\n".join([header, *lines]))
        return load_facts(folder)

    def examples(self, provinces):
        asked = []
        for name in provinces:
            towns = {town: row for town, row in self.towns.items() if row[0] == name}
            major = [town for town, row in towns.items() if row[1] > 150_000]
            rivers = [river for river, row in self.rivers.items() if row[0] == name]
            asked += [
                (f"which burghs are in {name}", list(towns)),
                (f"what are the major towns in {name}", major),
                (f"what is the headcount of {name}", [self.provinces[name][1]]),
                (f"what is the loftiest town in {name}", [max(towns, key=lambda t: towns[t][2])]),
                (f"which rivers drain {name}", rivers),
            ]
        return [Example(text, text, list(map(str, answers))) for text, answers in asked if answers]
