import pytest

from companion.language.spelling import in_ascii, in_katakana


@pytest.mark.parametrize(
    ("name", "spelt"),
    [
        ("はっとり", "Hattori"),
        ("ルーシー", "Ruushii"),
        ("きょうこ", "Kyouko"),
        ("まっちゃん", "Matchan"),
        ("ティナ", "Tina"),
        ("ウィル", "Wiru"),
        ("ｹﾝ さとう", "Ken Satou"),
        ("Jürgen Weiß", "Juergen Weiss"),
        ("Ju\u0308rgen", "Juergen"),
        ("MÜLLER", "MUELLER"),
        ("Zoë", "Zoe"),
        ("佐々木", None),
    ],
)
def test_in_ascii(name, spelt):
    assert in_ascii(name) == spelt


def test_every_kana_has_a_spelling():
    kana = [*range(ord("ぁ"), ord("ゖ") + 1), *range(ord("ァ"), ord("ヶ") + 1)]
    assert [chr(each) for each in kana if in_ascii(f"あ{chr(each)}") is None] == []


@pytest.mark.parametrize(
    ("name", "spelt"),
    [("Ben", "ベン"), ("Chris", "クリス"), ("Hattori", "ハットリ"), ("A", "A")],
)
def test_in_katakana(name, spelt):
    assert in_katakana(name) == spelt
