import pytest

from scoring.words import WordList, everyday_words, is_word, simple_words, word_list


@pytest.mark.parametrize("word", ["cat", "EMAIL", "Selfie", "emoji", "colour", "color", "eclair", "qi", "at", "zzz"])
def test_words(word):
    assert is_word(word)


@pytest.mark.parametrize("word", ["app", "apps", "tech", "admin", "intro", "maths", "vlog", "wifi"])
def test_short_forms_that_dictionaries_list_are_words(word):
    assert is_word(word)


@pytest.mark.parametrize(
    "text", ["", "a", "london", "nasa", "etc", "kb", "ts", "cat's", "ca", "cat\ncatabases", "zzzzz"]
)
def test_names_abbreviations_and_fragments_are_not_words(text):
    assert not is_word(text)


def test_the_list_is_scowls_to_size_80_with_our_additions():
    assert sum(len(word) >= 3 for word in word_list()) == 255_005


def test_the_search_finds_every_word_of_a_list_and_nothing_between():
    words = WordList("AB\nABC\nB\nZZ\n")
    assert all(word in words for word in words)
    assert not any(text in words for text in ["", "A", "ABB", "C", "ZZZ", 7])
    assert len(words) == 4


def test_each_list_is_sorted_and_within_the_next():
    simple, everyday, every = list(simple_words()), list(everyday_words()), list(word_list())
    assert all(words == sorted(words) for words in (simple, everyday, every))
    assert set(simple) < set(everyday) < set(every)


@pytest.mark.parametrize(
    "word", ["SHIT", "BITCHES", "RAPED", "SEXY", "WHORE", "MORON", "PALEFACE", "HEROIN", "ZYMURGY"]
)
def test_unfit_and_obscure_words_score_but_are_never_suggested(word):
    assert is_word(word)
    assert word not in everyday_words()


@pytest.mark.parametrize("word", ["CLASS", "GRAPE", "TITLE", "PEACOCK", "HELLO", "BUTTER", "HEROINE", "SCRAP"])
def test_innocent_words_that_hold_an_unfit_one_are_suggested(word):
    assert word in everyday_words()
