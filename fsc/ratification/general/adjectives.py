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
big small: size, area, capacity, enrollment, population, byte, diameter, radius, volume, length
large small: size, area, capacity, enrollment, population, byte, diameter, radius, volume, length
heavy light: weight, mass
wide narrow: width, diameter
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
grossing -: gross, revenue
powerful -: horsepower, hp, power
efficient -: efficiency, mpg
""")

# Nouns that count how often a thing was so treated, and columns of text that grade a quality.
DONE_TO: Final = "review download view visit vote like share play comment follow fork watch".split()
GRADES: Final = table("""
severity: severe, serious
difficulty: difficult, hard, tough
priority: urgent
""")

_STATES: Final = """AL alabama, AK alaska, AZ arizona, AR arkansas, CA california, CO colorado,
    CT connecticut, DE delaware, FL florida, GA georgia, HI hawaii, ID idaho, IL illinois,
    IN indiana, IA iowa, KS kansas, KY kentucky, LA louisiana, ME maine, MD maryland,
    MA massachusetts, MI michigan, MN minnesota, MS mississippi, MO missouri, MT montana,
    NE nebraska, NV nevada, NH new hampshire, NJ new jersey, NM new mexico, NY new york,
    NC north carolina, ND north dakota, OH ohio, OK oklahoma, OR oregon, PA pennsylvania,
    RI rhode island, SC south carolina, SD south dakota, TN tennessee, TX texas, UT utah,
    VT vermont, VA virginia, WA washington, WV west virginia, WI wisconsin, WY wyoming"""
# The postal codes of the United States, which only a column of states is taken to hold.
STATE_CODES: Final = {each.strip()[3:]: each.strip()[:2] for each in _STATES.split(",")}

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
america: usa, us, united states
uk: united kingdom
united kingdom: uk
male: m
men: m, male
man: m, male
female: f
women: f, female
woman: f, female
""")
