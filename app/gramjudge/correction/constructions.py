"""Learners' constructions that are wrong in any context, each with its correction.

A replacement takes the place of the pattern's groups. Its parts are words, group numbers, and
group numbers with a tag (1:VBZ), which inflect the group's last token.
"""

from collections.abc import Iterator, Sequence

from gramjudge.correction.edits import Edit
from gramjudge.correction.token_patterns import TokenPattern, annotate_tokens
from gramjudge.text.lexicon import Lexicon, capitalise

_Construction = tuple[str, str]  # pattern, replacement

_PLURAL, _SINGULAR = "i|you|we|they", "he|she|it"
_PRONOUN = f"{_PLURAL}|{_SINGULAR}"
_BE = "am|is|are|was|were|be|been|'m|'s|'re"
_AUXILIARY = "am|is|are|was|were|have|has|had|can|could|will|would|should"
_DETERMINER = "the|my|your|his|her|our|their|this"
_NOUN_PHRASE = f"{_DETERMINER} /JJ|/JJS|/NN{{0,2}} /NN|/NNS"
_NUMBER = "/CD|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|fifteen|twenty|thirty"
_END = ".|?|!|,"
_SHORT_ADJECTIVE = (
    "good|bad|big|small|tall|short|long|high|low|old|young|fast|slow|cheap|hot|cold|warm|large|"
    "nice|hard|strong|rich|new|easy|heavy|loud"
)
_NOUNS_FOR_VERBS = "breath>breathe advice>advise belief>believe choice>choose success>succeed"


def _iter_degree_errors() -> Iterator[_Construction]:
    # "More old than wise" compares two adjectives, and "there is more good than" has a noun.
    yield f"~there {_BE} much{{0,1}} ( more {_SHORT_ADJECTIVE} ) than !/JJ|/VBN|/VBG|not", "1:JJR"
    yield f"{_BE} the ( most {_SHORT_ADJECTIVE} ) !/NNS /NN", "1:JJS"
    yield f"{_BE}|not|n't as ( !more|less|later|earlier|better|/NN /JJR ) as", "1:JJ"
    yield f"{_PRONOUN} {_BE} not|n't{{0,1}} ( enough ) ( {_SHORT_ADJECTIVE} ) to|for|.", "2 1"


def _iter_tense_errors() -> Iterator[_Construction]:
    periods = "years|months|weeks|days|hours|minutes"
    yield f"( since ) {_NUMBER}|many|several {periods} {_END}|now|and|but", "for"
    # "As soon as you will let me" expresses willingness.
    verb = "( will ) ( !be|have|let|allow|permit|agree /VB )"
    for subject, new in (_PLURAL, "2"), (_SINGULAR, "2:VBZ"), ("the !/NNS /NN", "2:VBZ"):
        yield f"as soon as {subject} {verb}", new
        yield f"by the time {subject} {verb}", new
        yield f"^ when {subject} {verb} ~,{{0,8}} , {_PRONOUN} will|'ll", new
    # In "I have forgotten yesterday", the time is the object.
    predicates = (
        "( !been /VBN ) ( it|them|him|her|here|there|home )",
        f"( !been /VBN ) ( a|an|{_NOUN_PHRASE} )",
        "( arrived|come|gone|died|returned ) ( home{0,1} )",
    )
    days = "monday|tuesday|wednesday|thursday|friday|saturday|sunday"
    last = f"last night|week|month|year|summer|weekend|{days}"
    for time in f"yesterday {_END}", f"{last} {_END}", f"{_NUMBER} /NNS ago":
        for predicate in predicates:
            yield f"^ {_PRONOUN} ( have|has ) {predicate} {time}", "2:VBD 3"


def _iter_conditional_errors() -> Iterator[_Construction]:
    main_clause = "_{1,12} would|'d|could"
    yield "if i ( am ) you ,", "were"
    yield f"^ if i|we|he|she|they ( would have ) !/VB|to|me|us|him|her|it {main_clause}", "had"
    yield f"^ if i|we ( would be ) /JJR|you|rich|a {main_clause}", "were"
    yield "^ i wish i ( can )", "could"
    yield "^ i wish i ( am ) !/VBG", "were"


def _iter_word_order_errors() -> Iterator[_Construction]:
    for opener in "never|rarely|seldom", "never before", "no sooner":
        yield f"^ {opener} ( {_PRONOUN} ) ( {_AUXILIARY} ) !n't", "2 1"
    for pronoun in _PRONOUN.split("|"):
        opening, closing = f"^ not only ( {pronoun} )", f"_{{0,12}} but {pronoun}"
        yield f"{opening} ( {_AUXILIARY} ) !n't {closing}", "2 1"
        yield f"{opening} ( !{_AUXILIARY}|did|/VB /VBD ) {closing}", "did 1 2:VB"
    asks = "tell|know|wonder|wondered|remember|understand|understands me|us{0,1}"
    for question in f"{asks} where|when|why", f"{asks} what time", f"{asks} how long|far|old":
        for subject in _PRONOUN, _NOUN_PHRASE:
            yield f"{question} ( is|are|was|were ) ( {subject} ) .|?", "2 1"
            for auxiliary, new in ("does", "2 3:VBZ"), ("do", "2 3"), ("did", "2 3:VBD"):
                yield f"{question} ( {auxiliary} ) ( {subject} ) ( /VB )", new
    # In "find the lane and turn down it", the particle is a preposition.
    for verb in "switch|switched|pick|picked|throw|threw", "please turn":
        yield f"{verb} ( down|up|away|off ) ( it|them ) {_END}", "2 1"


def _iter_verb_pattern_errors() -> Iterator[_Construction]:
    for subject, be in ("i", "am"), ("you|we|they", "are"), ("he|she|/NN", "is"):
        yield f"{subject} ( have|has ) {_NUMBER} years old {_END}|and|but", be
    degree = "very|really|not|so{0,1}"
    yield f"i|we am|are|'m|'re {degree} ( interesting ) in !my|our|many|some|a|that", "interested"
    for verb in "!/NN /VB", "go|do":
        yield f"would|'d rather /VB _{{0,5}} than ( to ) ( {verb} )", "2"
    for subject, object_ in ("i", "me"), ("we", "us"), ("they", "them"):
        verb = f"!{_AUXILIARY}|need|want|like /VB"
        yield f"want|wants|wanted ( that {subject} ) ( {verb} )", f"{object_} to 2"
    yield f"explain|explained|describe|described ( me|us ) ( {_NOUN_PHRASE} ) {_END}", "2 to 1"


def _iter_verb_choice_errors() -> Iterator[_Construction]:
    subject = f"{_PRONOUN}|to|n't|have|never|often|always"
    for do, make in ("do", "make"), ("does", "makes"), ("did", "made"), ("doing", "making"):
        yield f"{subject} ( {do} ) a|many|some /JJ{{0,1}} mistake|mistakes {_END}|in|on|when", make
        yield f"( {make} ) me|us a /JJ{{0,1}} favour|favor", do
        yield f"{subject} ( {make} ) my|his|her homework {_END}|before|after|every|yesterday", do
    for learn, teach in ("learn", "teach"), ("learns", "teaches"), ("learned|learnt", "taught"):
        yield f"( {learn} ) me|him|us how to", teach
    for say, tell in ("say", "tell"), ("says", "tells"), ("said", "told"):
        yield f"{_PRONOUN} ( {say} ) me|us that|the|to|about", tell
    # A noun in place of its verb. After an auxiliary in a question, it could be the subject.
    for noun, verb in (pair.split(">") for pair in _NOUNS_FOR_VERBS.split()):
        yield f"{_PRONOUN} can|ca|could|must|should|will|would not|n't{{0,1}} ( {noun} ) !-", verb
        yield f"hard|difficult|able|want|try|tried to ( {noun} ) !-", verb
    yield "please ( remember ) me|us to /VB the|my|some|a|/NN", "remind"


def _iter_conjunction_errors() -> Iterator[_Construction]:
    clause, main_clause = "~,|but|;|:|--{2,10}", f"{_PRONOUN} ~,{{1,20}} ."
    yield f"^ although {clause} ( , but ) {main_clause}", ","
    yield f"^ because {_PRONOUN}|the|my {clause} ( , so ) {main_clause}", ","


_PATTERNS = [
    (TokenPattern(pattern), replacement.split())
    for pattern, replacement in (
        *_iter_degree_errors(),
        *_iter_tense_errors(),
        *_iter_conditional_errors(),
        *_iter_word_order_errors(),
        *_iter_verb_pattern_errors(),
        *_iter_verb_choice_errors(),
        *_iter_conjunction_errors(),
    )
]


def iter_construction_errors(words: Sequence[str], lexicon: Lexicon) -> Iterator[Edit]:
    lower_words, annotated = set(map(str.lower, words)), ""
    for pattern, parts in _PATTERNS:
        if not pattern.may_match(lower_words):
            continue
        annotated = annotated or annotate_tokens(words, lexicon)
        for groups in pattern.find_groups(annotated):
            start, end = groups[0][0], groups[-1][1]
            new = [word for part in parts for word in _expand_part(part, words, groups, lexicon)]
            if start == 0 and words[0].istitle():
                new[0] = capitalise(new[0])
            yield Edit(start, end, tuple(new))


def _expand_part(
    part: str, words: Sequence[str], groups: Sequence[tuple[int, int]], lexicon: Lexicon
) -> Sequence[str]:
    number, _, tag = part.partition(":")
    if not number.isdigit():
        return [part]
    group = words[slice(*groups[int(number) - 1])]
    return [lexicon.inflect(group[-1], tag) or group[-1]] if tag else group
