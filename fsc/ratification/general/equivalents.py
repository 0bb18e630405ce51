"""What may be said in place of a word, without asking for anything else.

Each line holds one way only: its items may stand for its key. So a key is a word with one main
sense, and no item is narrower than its key ("actress", "novel") or turns it round ("sell", "buy").
"""

from typing import Final

from . import table

SAME_NOUN: Final = table("""
actor: performer, cast member, member of the cast
address: postal address
author: writer
birthplace: place of birth
boss: manager, supervisor, superior
buyer: purchaser
car: automobile
category: class, kind, type, sort
child: offspring, kid
city: town
client: customer
colleague: coworker, workmate
company: firm, business, corporation
cost: price
country: nation
creator: maker, originator
customer: client
doctor: physician
employee: staff member, member of staff, worker
film: movie, picture, motion picture
gender: sex
genre: kind, type, sort, category, style
home: residence, dwelling
illness: disease, sickness, ailment
job: occupation, profession
kind: type, sort, category
language: tongue
location: whereabouts
maker: manufacturer
manager: boss, supervisor
manufacturer: maker
movie: film, picture, motion picture
nationality: citizenship
occupation: job, profession, line of work
owner: proprietor
person: individual, people
price: cost
profession: job, occupation, line of work
pupil: student
release: publication, launch, issue, distribution, dissemination, publishing, distributing
religion: faith, creed
salary: pay, wage
script: scenario
shop: store
spouse: marriage partner
story: tale, narrative
student: pupil
supplier: vendor, provider
teacher: instructor, tutor
topic: subject, theme, subject matter
type: kind, sort, category
vendor: supplier, seller
word: term
writer: author
""")

SAME_VERB: Final = table("""
act: play, perform, play a role, play a part, have a role
appear: feature, figure, show up, take part, participate
begin: start, commence
build: construct, erect
buy: purchase
cause: bring about, give rise to, lead to
compose: write
contain: include, hold
create: make, originate
describe: characterize, depict, sum up, summarize
die: pass away
employ: hire
establish: found, set up
fall: belong
finish: end, complete
fix: repair, mend
found: establish, set up
help: assist, aid
invent: devise
live: reside, dwell
locate: situate
manage: supervise, oversee, run
manufacture: make, produce
marry: wed
need: require
own: possess
purchase: buy
release: publish, launch, issue, distribute, come out, bring out, put out
release: disseminate, unveil, make public, make available, go out
repair: fix, mend
require: need
speak: use, talk
supervise: manage, oversee
supply: provide, furnish
teach: instruct, tutor
use: utilize
write: pen, author, draft
""")

# Adverbs, adjectives and closed-class words, which have one form.
SAME_WORD: Final = table("""
a: the name of a
about: concerning, regarding, on the subject of, on the topic of, on the theme of
about: related to, relating to, relate to, deal with, deals with, dealing with, focus on, concern
actors of: cast of
also: too, as well, likewise, equally, additionally, in addition
appear in: included in, present in, seen in
applicable: relevant
applicable to: apply to, applies to, are applied to, be applied to
are in: are there in
as: as being
be: being
can: could, may, might
fall under: belong to, come under, fall into, fall within, covered by, classified under
fall under: fell under, fallen under, fit into, fit under
that have the: having the
in a few words: briefly, in brief, in short, in a nutshell
in what: during what
in what years: over what years
in which: during which, in the course of which
in which years: over which years
is: serves as, works as
listed as: on the list as, mentioned as, identified as, designated as, indicated as, included as
listed as: shown as, known as, entered as, listed as being
listed as: registered as, recorded as, credited as, cited as, named as, classified as, given as
main: principal, chief, major, predominant, dominant, prime, foremost, most important
main: mainly, primarily, chiefly, principally
person who: people who
the person who: the one who, the ones who
same: identical, very same, in common
spoken in: do they speak in, do we speak in, do people speak in, does one speak in
together: jointly
together with: along with, alongside, in collaboration with, in cooperation with
together with: in conjunction with, in concert with, in partnership with, in association with
was: served as, worked as
when: when exactly, at what time, at which time, at what point, at what moment
which person: which people, what people
who: who on earth, who in the world, who exactly
what: what on earth, what exactly
what is: what & apos ; s
written by: scripted by
who is: who & apos ; s
what are: what are all, what are all of, what are some, what are some of
who are: who are all, who are all of, who are some of
which: which one, which ones
the: the name of the, the names of the
's: & apos ; s, & apos ;
""")

# They say only that something was done, so "made by the author" is "written by the author".
LIGHT_VERBS: Final = ("made", "done", "created")
NAMING: Final = ("called", "named", "titled", "entitled")

# They only announce a question, and may follow each other: "could you / tell me".
_ASKING: Final = table("""
asking: list, name, show, show me, find, find me, give me, tell me, identify, cite, mention, say
asking: show us, give us, tell us, provide, indicate, specify
""")["asking"]
OPENERS: Final = [
    *_ASKING,
    *[f"{verb} {amount}" for verb in _ASKING for amount in ("all", "all of", "some", "some of")],
    *table("""
openers: can you, could you, would you, will you, please, do you know, does anyone know, i wonder
openers: i want to know, i need to know, i would like to know, i ' d like to know, let me know
""")["openers"],
]
