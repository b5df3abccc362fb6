"""A text's language, and what depends on it: stop words and lemmas."""

from collections.abc import Callable
from functools import cache

from w2v_core.corpus.words.stopwords import STOP_WORDS
from w2v_core.errors import UserError

AUTO, ENGLISH, OTHER = "auto", "en", "other"
LANGUAGES = {
    "af": "Afrikaans", "sq": "Albanian", "ar": "Arabic", "hy": "Armenian", "az": "Azerbaijani", "eu": "Basque",
    "bn": "Bengali", "br": "Breton", "bg": "Bulgarian", "my": "Burmese", "ca": "Catalan", "zh": "Chinese",
    "hr": "Croatian", "cs": "Czech", "da": "Danish", "nl": "Dutch", "en": "English", "eo": "Esperanto",
    "et": "Estonian", "fi": "Finnish", "fr": "French", "gl": "Galician", "ka": "Georgian", "de": "German",
    "el": "Greek", "gu": "Gujarati", "ha": "Hausa", "he": "Hebrew", "hi": "Hindi", "hu": "Hungarian", "is": "Icelandic",
    "id": "Indonesian", "ga": "Irish", "it": "Italian", "ja": "Japanese", "km": "Khmer", "ko": "Korean",
    "ku": "Kurdish", "lo": "Lao", "la": "Latin", "lv": "Latvian", "lt": "Lithuanian", "lb": "Luxembourgish",
    "mk": "Macedonian", "ms": "Malay", "ml": "Malayalam", "gv": "Manx", "mr": "Marathi", "se": "Northern Sami",
    "no": "Norwegian", "fa": "Persian", "pl": "Polish", "pt": "Portuguese", "ro": "Romanian", "ru": "Russian",
    "gd": "Scottish Gaelic", "sr": "Serbian", "sk": "Slovak", "sl": "Slovenian", "so": "Somali", "st": "Sotho",
    "es": "Spanish", "sw": "Swahili", "sv": "Swedish", "tl": "Tagalog", "ta": "Tamil", "th": "Thai", "tr": "Turkish",
    "uk": "Ukrainian", "ur": "Urdu", "vi": "Vietnamese", "cy": "Welsh", "yo": "Yoruba", "zu": "Zulu",
    "other": "Another language",
}  # fmt: skip

_PLAINLY_ENGLISH = 0.3  # of the words are stop words
_SURE = 0.6
_AS_IDENTIFIED = {"nn": "no", "yue": "zh", "wuu": "zh", "arz": "ar", "ary": "ar", "hbo": "he", "bs": "hr", "zxx": "en"}
_AS_LEMMATISED = {"no": "nb", "hr": "hbs", "sr": "hbs"}


def language_of(sample: str) -> str:
    """English, unless the text is clearly something else."""
    words = sample.lower().split()
    if sum(word in STOP_WORDS for word in words) >= _PLAINLY_ENGLISH * len(words):  # which saves loading the model
        return ENGLISH
    code, chance = _identifier()(sample)
    code = _AS_IDENTIFIED.get(code, code)
    # Made-up words and codes resemble some language too, but they lack its stop words.
    listed = stop_words(code) if sample.isascii() else None
    if chance < _SURE or (listed is not None and sum(word in listed for word in words) < 0.05 * len(words)):
        return ENGLISH
    return code if code in LANGUAGES else OTHER


@cache
def stop_words(language: str) -> frozenset[str]:
    """Empty for a language that has no list."""
    if language == ENGLISH:
        return STOP_WORDS
    import stopwordsiso

    return frozenset(stopwordsiso.stopwords(language))


def lemmatiser(language: str) -> Callable[[str], str]:
    """It keeps a word's capital, and makes one word of one word."""
    import simplemma

    code = _AS_LEMMATISED.get(language, language)
    try:
        simplemma.lemmatize("a", code)
    except ValueError:
        raise UserError(f"There are no lemmas for this language: {LANGUAGES[language]}. Turn `lemmas` off.") from None

    def lemma(word: str) -> str:
        if not word.isalpha() or not (found := simplemma.lemmatize(word, code)).isalpha():
            return word
        return found[0].upper() + found[1:] if word[0].isupper() else found.lower()

    return lemma


@cache
def _identifier() -> Callable[[str], tuple[str, float]]:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    classify: Callable[[str], tuple[str, float]] = LanguageIdentifier.from_model_file(
        MODEL_FILE, norm_probs=True
    ).classify
    return classify
