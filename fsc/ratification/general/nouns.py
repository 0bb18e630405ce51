"""Nouns: which stand for each other, how columns shorten them, and what they say of a column."""

from typing import Final

from . import table

SPELLINGS: Final = {
    "licence": "license",
    "neighbour": "neighbor",
    "colour": "color",
    "centre": "center",
    "catalogue": "catalog",
    "programme": "program",
    "theatre": "theater",
    "metre": "meter",
    "kilometre": "kilometer",
    "enrolment": "enrollment",
    "adviser": "advisor",
    "labour": "labor",
}

# A word, and how the names of columns shorten it.
ABBREVIATIONS: Final = table("""
number: no, num, nbr, nr, nb
address: addr
amount: amt
balance: bal
enrollment: enr
apartment: apt
account: acct, acc
average: avg
category: cat
code: cd
count: cnt
course: crs
customer: cust
date: dt
department: dept, dep
dependency: dep
description: desc, descr
document: doc
employee: emp
episode: ep
information: info
language: lang
latitude: lat
length: len
elevation: elev
density: dens
province: prov
type: typ
location: loc
longitude: lon, lng
manager: mgr
maximum: max
minimum: min
organization: org
percentage: pct, percent
population: pop
position: pos
product: prod
professor: prof
quantity: qty
reference: ref
repository: repo
representative: rep
student: stu
telephone: tel
temperature: temp
transaction: txn
university: univ
institution: inst
version: ver
year: yr
point: pts
hour: hrs, hs
identifier: id
""")

# Names that columns run together.
RUN_TOGETHER: Final = {
    "fname": "first name",
    "lname": "last name",
    "mname": "middle name",
    "dob": "date birth",
    "firstname": "first name",
    "lastname": "last name",
    "surname": "last name",
    "birthdate": "birth date",
    "birthday": "birth date",
    "birthplace": "birth place",
    "hostname": "host name",
    "username": "user name",
    "filename": "file name",
    "zipcode": "zip code",
    "postcode": "postal code",
    "purl": "package url",
}

# Each of a line's words may stand for any other.
SYNONYMS: Final = [
    line.split()
    for line in """name title
    country nation nationality
    country citizenship
    city town
    type kind category sort class
    gender sex
    price cost
    price charge fee
    salary pay wage earning income
    phone telephone
    mobile cell
    post postal zip
    day date
    organization institution
    percentage percent proportion
    email mail
    customer client
    employee staff worker
    employee personnel
    person people individual
    teacher instructor
    professor faculty
    doctor physician
    movie film
    song track
    company firm business enterprise corporation
    school college university institution
    product good item merchandise
    store shop
    order purchase invoice
    location place venue site
    manager boss supervisor
    author writer
    maker manufacturer
    supplier vendor
    amount quantity
    quantity unit
    number count
    number amount
    total amount
    length duration
    rank ranking
    rating star score
    detail description information
    state province
    job occupation profession
    team club
    game match
    course class
    paper article publication
    car vehicle automobile
    aircraft plane airplane
    ship vessel boat
    headquarter hq
    revenue sale
    crowd attendance attendee
    first given
    last family
    start begin
    end finish
    tag label
    route connection
    trip ride journey
    opponent opposition
    ground venue stadium
    speed velocity
    server host machine computer
    ram memory
    height elevation altitude
    mountain mount peak
    river stream waterway
    point spot
    room classroom
    result outcome""".split("\n")
]

# A word, and the units or the measure that a column may be named for in its stead.
MEASURED_IN: Final = table("""
length: millisecond, second, minute
duration: millisecond, second, minute
size: byte, area
person: population
inhabitant: population
resident: population
citizen: population
""")

# A column can be named without these, as in "the status" for `status_code`.
GENERIC: Final = frozenset(
    """name code id identifier number count amount value total detail description text info type
    information flag yn is has other ref reference common list of in the per at on by to for and or
    a num no nbr nr cnt all tbl dim profile""".split()
)
UNITS: Final = frozenset(
    """million billion thousand km kilometer meter m cm mm ft foot feet inch mile kg lb pound gram
    ton square sq usd eur gbp dollar euro percent percentage second millisecond minute mph km2
    byte kb mb gb tb kib mib gib tib hz khz mhz ghz kw mw kwh ms sec l liter lbs oz""".split()
)
# A column's first word may say that each of its cells is an extreme: whether it is a low one.
EXTREMES: Final = {
    **dict.fromkeys("highest max maximum largest top peak".split(), False),
    **dict.fromkeys("lowest min minimum smallest".split(), True),
}
ORDINALS: Final = frozenset(
    """rank ranking year season week round pick place position section level grade floor version
    quarter month tier""".split()
)
NUMBERINGS: Final = frozenset({"number", "no", "num", "nbr", "nr"})
IDENTIFIERS: Final = frozenset({"id", "code", "key", "phone"})
# Nouns that may follow a column's name and add nothing: "email address", "phone number".
SAID_AFTER: Final = table("""
address: email, mail, ip, web
phone: cell, mobile
status: approval
number: phone, telephone, fax, mobile, version, room, flight, serial, episode, game, pick, round
number: ticket
size: disk, ram, memory, file, storage
code: zip, postal, status
""")
PRICES: Final = frozenset({"price", "cost"})
QUANTITIES: Final = frozenset({"quantity", "qty"})
SOLD: Final = frozenset({"sold", "ordered", "bought", "purchased"})  # "quantity sold"
AFTER_A_QUANTITY: Final = frozenset("number figure count amount level score".split())
PEOPLE: Final = frozenset(
    """person people user employee staff customer client member student teacher author artist player
    actor singer driver pilot doctor physician patient professor manager owner contact agent worker
    engineer technician nurse guest volunteer developer tenant passenger""".split()
)
BODIES: Final = frozenset(
    """supplier vendor shipper carrier publisher manufacturer maker company firm captain writer
    director reviewer instructor""".split()
)
BUYERS: Final = frozenset({"customer", "client", "buyer"})
GROUPS: Final = frozenset("team club group organization department party country".split())
# Whoever has 0 of one of these has none.
AMOUNTS: Final = frozenset(
    """discount bonus stock inventory balance debt fee tax commission penalty deposit surcharge tip
    overtime refund interest""".split()
)
HARMS: Final = frozenset({"cvss", "severity", "risk", "error", "damage"})  # the worst has most
# What the total of one of the first is also called.
SALES: Final = frozenset({"invoice", "order", "sale", "purchase"})
TAKINGS: Final = ["revenue", "sale", "spend", "spending"]
CLASSES: Final = frozenset(
    "category type genre kind breed species brand class job productline".split()
)
COLLECTIVES: Final = frozenset({"staff", "faculty", "crew", "personnel"})  # "a staff member"
PLACES: Final = frozenset(
    """location place city town country state region address venue ground stadium site headquarter
    hometown arena circuit province warehouse island county district continent""".split()
)
REGIONS: Final = frozenset({"state", "province", "county", "region"})  # which one column may mix
ROOMS: Final = frozenset(
    "room classroom building office floor dorm campus database schema namespace datacenter".split()
)
# The two ends of a table of edges, and the prepositions that ask for each.
STARTS: Final = frozenset("from origin source src departure start sender".split())
ENDS: Final = frozenset("to destination dest target dst arrival end receiver recipient".split())
# What holds both ways, though a table may list each pair once.
MUTUAL: Final = frozenset(
    "friend friendship border neighbor adjacent adjacency sibling spouse partner marriage".split()
)
EDGE_NOUNS: Final = ["route", "connection", "link", "edge", "leg"]

# What a row is called in a table that has no name of its own, if two of its columns are these.
ROW_NOUNS: Final = table("""
game: home, away, opponent, score, attendance, visitor, venue, crowd, result, record, ground
episode: title, air, airdate, directed, written, viewer, season, series, segment, production
race: circuit, pole, lap, winner, constructor, driver, grid
country: capital, currency, language, continent, region, subregion, population, border, gdp
person: first, last, age, gender, sex, birth, email, nationality, born
student: grade, major, gpa, classroom, advisor
player: position, pick, college, round, team, height, goal
employee: salary, department, manager, hire, job
company: industry, headquarter, sale, profit, revenue, ticker, sector
product: price, sku, stock, category, brand
movie: director, runtime, genre, rating, gross, release
book: author, isbn, publisher, page
song: artist, album, genre, duration
car: mpg, horsepower, cylinder, make, model
element: atomic, symbol, period, melting
city: population, state, country, latitude, mayor
server: hostname, host, ip, os, cpu, ram, datacenter
ticket: priority, severity, assignee, reporter, resolution
planet: orbital, moon, gravity, radius, discovery
passenger: fare, cabin, seat, embarked
order: customer, quantity, shipped, discount
station: line, zone, platform
airport: iata, icao, latitude, elevation
""")

# Whoever is one of these does it too, with no change to the word: a sponsor sponsors.
OWN_VERBS: Final = frozenset(
    "sponsor captain coach chair author mentor referee pilot tutor".split()
)
HOMES: Final = frozenset({"nationality", "hometown", "birthplace"})  # where someone "is from"
WORKPLACES: Final = frozenset(
    "office department store shop branch company clinic hospital school site plant".split()
)
# A cell of such a column is a noun for its row: "a goalkeeper", "the cheapest hatchback".
JOBS: Final = frozenset("job position title role occupation".split())
SORTINGS: Final = CLASSES | JOBS | {"style", "make"}
# The rows of these are sums of money, so "over 500" and "the total" are said of their amounts.
PAYMENTS: Final = frozenset("payment invoice donation expense transaction".split())
