"""The closed classes of English, in lower case and as the tokeniser splits them."""


def parse_words(listing: str) -> frozenset[str]:
    return frozenset(listing.split())


BE = parse_words("be am is are was were been being 'm 're 's")
HAVE = parse_words("have has had having 've 'd")
DO = parse_words("do does did")
MODALS = parse_words("can ca could may might must shall should will wo would 'll 'd")
AUXILIARIES = BE | HAVE | DO | MODALS
ARTICLES = parse_words("a an the")
SINGULAR_DETERMINERS = parse_words("a an each every another this that one either neither")
PLURAL_DETERMINERS = parse_words("these those many several few both various numerous")
DETERMINERS = (
    ARTICLES
    | SINGULAR_DETERMINERS
    | PLURAL_DETERMINERS
    | parse_words("some any no all much little less fewer other most")
)
SUBJECT_PRONOUNS = parse_words("i you he she it we they")
OBJECT_PRONOUNS = parse_words("me you him her it us them")
POSSESSIVES = parse_words("my your his her its our their")
PRONOUNS = (
    SUBJECT_PRONOUNS
    | OBJECT_PRONOUNS
    | POSSESSIVES
    | parse_words("mine yours hers ours theirs who whom whose which what")
    | parse_words("myself yourself himself herself itself ourselves yourselves themselves")
)
PREPOSITIONS = parse_words(
    "about above across after against along among around as at before behind below beside between"
    " by despite during for from in inside into like near of off on onto out outside over since"
    " through throughout to toward towards under until up upon with within without"
)
CONJUNCTIONS = parse_words(
    "and or but so nor because if although though while when where whether unless than that"
)
FUNCTION_WORDS = (
    AUXILIARIES
    | DETERMINERS
    | PRONOUNS
    | PREPOSITIONS
    | CONJUNCTIONS
    | parse_words("not n't there")
)
# The part-of-speech tags of a finite verb.
FINITE_TAGS = frozenset({"VBZ", "VBP", "VBD", "MD"})
