"""English function words. Library lists won't do for plots: they also drop "fire", "find" and "computer".

The vocabulary of a stored run can depend on this list: see `rules` before any change.
"""

_BY_KIND = {
    "determiners": "a an the this that these those each every either neither some any no all both few many much more "
    "most other another such own same several",
    "pronouns": "i me my mine myself we us our ours ourselves you your yours yourself yourselves he him his himself "
    "she her hers herself it its itself they them their theirs themselves who whom whose which what",
    "prepositions": "about above across after against along among around as at before behind below between by down "
    "during for from in into of off on onto out over since through to toward towards under until up upon with "
    "within without",
    "conjunctions": "and but or nor so yet if because although though while whether than when where why how unless",
    "auxiliaries": "am is are was were be been being have has had having do does did doing will would shall should "
    "can could may might must cannot",
    "contractions": "aren't can't couldn't didn't doesn't don't hadn't hasn't haven't he'd he'll i'd i'll i'm i've "
    "isn't she'd she'll shouldn't they'd they'll they're they've wasn't we'd we'll we're we've weren't won't "
    "wouldn't you'd you'll you're you've",
    "adverbs": "not only very too also just then there here now again once however even still thus therefore",
}

STOP_WORDS = frozenset(word for words in _BY_KIND.values() for word in words.split())
