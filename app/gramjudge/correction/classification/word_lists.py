"""Open-class words that govern a construction. Verbs are lemmas, and nouns are singular."""

from gramjudge.text.word_classes import parse_words


def _parse_pairs(words_by_partner: dict[str, str]) -> frozenset[tuple[str, str]]:
    return frozenset(
        (word, partner) for partner, words in words_by_partner.items() for word in words.split()
    )


def _parse_phrases(listing: str) -> tuple[list[str], ...]:
    return tuple(phrase.split() for phrase in listing.split(","))


UNCOUNTABLE_NOUNS = parse_words(
    "accommodation advice baggage bread cash clothing confidence courage education electricity"
    " equipment evidence feedback fun furniture garbage happiness health help homework housework"
    " information jewellery jewelry knowledge luck luggage machinery mail money music news"
    " patience pollution progress research rice rubbish safety scenery software stuff traffic"
    " transport trash vocabulary water weather wisdom classwork schoolwork teamwork"
)
IRREGULAR_PLURALS = parse_words("children men women people feet teeth mice geese sheep fish deer")
SINGULAR_INDEFINITES = parse_words(
    "everyone everybody everything someone somebody something anyone anybody anything nobody"
    " nothing each"
)
GERUND_VERBS = parse_words(
    "admit appreciate avoid consider delay deny dislike enjoy fancy finish imagine involve keep"
    " mind miss postpone practice practise quit recommend resist risk spend stop suggest"
)
INFINITIVE_VERBS = parse_words(
    "afford agree aim arrange attempt choose decide deserve expect fail forget hope intend learn"
    " manage need offer plan prepare pretend promise refuse seem tend threaten want wish"
)
OBJECT_INFINITIVE_VERBS = parse_words(
    "advise allow ask cause convince enable encourage expect force invite need permit persuade"
    " remind require teach tell want"
)
CAUSATIVE_VERBS = parse_words("let make")
STATIVE_VERBS = parse_words(
    "agree believe belong consist contain cost depend deserve disagree exist hate know like love"
    " matter mean need own prefer remember seem understand want"
)
INTRANSITIVE_VERBS = parse_words(
    "appear arrive become come die disappear exist fall happen occur remain rise seem"
)
QUESTION_VERBS = parse_words(
    "ask decide explain find forget imagine know learn remember see show tell understand wonder"
)
FEELING_VERBS = parse_words(
    "amaze amuse annoy bore confuse depress disappoint embarrass excite exhaust fascinate frighten"
    " frustrate interest overwhelm please relax satisfy scare shock stress surprise terrify tire"
    " worry"
)
MOTION_VERBS = parse_words("arrive come drive fly get go live move return stay travel walk welcome")
CONFUSED_VERBS = tuple(
    map(set, _parse_phrases("say tell, teach learn, lend borrow, remind remember"))
)
# (noun, the verb that takes it)
COLLOCATIONS = _parse_pairs({
    "make": "mistake decision choice effort friend money noise progress difference plan promise"
    " change suggestion error impression",
    "do": "homework favour favor exercise research housework job work shopping business damage"
    " harm activity",
    "take": "photo picture break risk shower exam test class care advantage nap",
    "have": "fun party breakfast lunch dinner",
    "ask": "question", "pay": "attention", "tell": "truth lie story joke", "commit": "crime",
    "give": "advice speech presentation", "spend": "time", "gain": "experience knowledge",
})  # fmt: skip
BE_COMPLEMENTS = parse_words("old right wrong hungry thirsty cold hot afraid sleepy lucky")
# Expressions that end in the preposition "to", without it. The first word is a lemma.
PREPOSITIONAL_TO = _parse_phrases(
    "look forward, be used, get used, accustom, object, contribute, lead, commit, addict,"
    " dedicate, devote, oppose, in addition, due, key, when it comes"
)
VERB_PREPOSITIONS = _parse_pairs({
    "to": "listen belong reply respond talk speak explain apologise apologize refer lead contribute"
    " adapt relate happen say object react",
    "on": "depend rely focus concentrate insist work comment count base spend congratulate",
    "for": "wait ask pay apply search look prepare care apologise apologize thank blame vote hope",
    "of": "consist think dream approve accuse remind die",
    "about": "think talk worry complain care learn know dream forget hear",
    "with": "agree disagree deal cope communicate interact struggle help provide compare share",
    "in": "believe participate succeed invest result specialise specialize engage",
    "at": "look laugh smile stare shout yell",
    "from": "suffer benefit recover learn graduate prevent protect borrow escape differ",
})  # fmt: skip
ADJECTIVE_PREPOSITIONS = _parse_pairs({
    "of": "afraid aware capable proud full tired scared ashamed jealous fond sure",
    "at": "good bad better best", "in": "interested involved successful", "on": "keen dependent",
    "to": "similar married kind nice rude close related addicted harmful useful important",
    "for": "responsible famous ready suitable good bad late grateful sorry prepared",
    "with": "satisfied pleased familiar angry happy bored comfortable busy",
    "about": "worried excited nervous curious passionate serious concerned",
    "from": "different absent",
})  # fmt: skip
FIXED_PHRASES = _parse_phrases(
    "in my opinion, on the other hand, in conclusion, in addition, for example, for instance,"
    " in fact, in general, in order to, on time, on purpose, by mistake, by chance, on foot,"
    " at the same time, at least, at first, in front of, in the future, in the past, in the end,"
    " at the end of, at the beginning of, on the internet, on the phone, on tv, on television,"
    " on holiday, on vacation, on their own, on your own, on my own, point of view, as a result,"
    " reason for, reasons for, effect on, effects on, impact on, influence on, attention to,"
    " solution to, access to, answer to, key to, interest in, increase in, care of, advantage of,"
    " instead of, according to, in charge of, by car, by bus, by train, in life, in trouble"
)
WEEKDAYS = parse_words("monday tuesday wednesday thursday friday saturday sunday")
MONTHS = parse_words(
    "january february march april may june july august september october november december"
)
PERIODS = parse_words("morning afternoon evening spring summer autumn fall winter century")
CLOCK_WORDS = parse_words("o'clock noon midnight midday night a.m. p.m. pm")
TIME_UNITS = parse_words("second minute hour day week weekend month year decade time while age")
PLACES = parse_words(
    "airport area beach bed bedroom building bus campus cinema city class classroom college"
    " country floor garden gym home hospital hotel house kitchen library mall market office park"
    " party place plane restaurant room school shop station store street table town train"
    " university village wall work world"
)
# (informal word, standard word)
INFORMAL_WORDS = _parse_pairs({
    "you": "u ya", "your": "ur", "are": "r", "because": "cause cuz coz bc", "though": "tho",
    "through": "thru", "until": "til", "please": "pls plz", "people": "ppl", "minutes": "min mins",
})  # fmt: skip
HOMOPHONES = tuple(
    map(
        set,
        _parse_phrases(
            "their there, to too two, than then, of off, were where wear, know no now, hear here,"
            " right write, buy by, weather whether, affect effect, accept except, threw through,"
            " one won, new knew, whole hole, witch which, our are, passed past, live leave"
        ),
    )
)
