"""Which adjective measures what, and the adjectives of places."""

from typing import Final

from . import table

# "Adjective, its opposite": the words of the columns that they measure, likeliest first. A minus
# marks a column that falls as the first adjective rises: the older, the earlier the date of birth.
MEASURES: Final = table("""
old young: age, -birth, -born, -founded, -established, -formed, -built, -opened, -year, -date
new -: date, year, founded, built, opened, released, created
recent -: date, year, time
recently -: date, year, time
late early: date, time, year
tall short: height, elevation, altitude
high low: height, elevation, altitude
long short: length, duration, millisecond, second, minute, runtime, distance, hour, time, page
big small: size, area, capacity, enrollment, population, byte, diameter, radius, volume
large small: size, area, capacity, enrollment, population, byte, diameter, radius, volume
heavy light: weight, mass
wide narrow: width
deep shallow: depth
fast slow: speed, velocity
far near: distance
expensive cheap: price, cost, fee, charge, rent, rental
costly -: price, cost
pricey -: price, cost
pricy -: price, cost
good bad: rating, score, star
rich poor: worth, wealth, income, asset, balance
populous -: population
populated -: population
dense sparse: density
crowded -: density
hot cold: temperature
warm cool: temperature
profitable -: profit
experienced -: experience
rated -: rating, star, score
paid -: salary, pay, wage
northern southern: latitude, lat
eastern western: longitude, lon, lng
severe -: cvss
""")

DEMONYMS: Final = table("""
american: usa, us, united states, united states of america, america
british: uk, united kingdom, great britain, britain
english: england
scottish: scotland
welsh: wales
irish: ireland
french: france
german: germany
dutch: netherlands
belgian: belgium
swiss: switzerland
spanish: spain
portuguese: portugal
italian: italy
greek: greece
danish: denmark
swedish: sweden
norwegian: norway
finnish: finland
polish: poland
czech: czech republic, czechia
hungarian: hungary
turkish: turkey
ukrainian: ukraine
canadian: canada
mexican: mexico
argentine: argentina
argentinian: argentina
peruvian: peru
chinese: china
japanese: japan
thai: thailand
vietnamese: vietnam
israeli: israel
pakistani: pakistan
european: europe
usa: us, united states, united states of america
us: usa, united states
united states: usa, us
uk: united kingdom
united kingdom: uk
male: m
men: m, male
man: m, male
female: f
women: f, female
woman: f, female
""")
