import pytest

from factory.errors import FactoryError
from factory.settings import parse_duration
from factory.words import duration_text


@pytest.mark.parametrize(
    ("text", "seconds"),
    [("8h", 28800), ("1h 30M", 5400), ("45 min", 2700), ("1.5s", 1.5), ("90", 90), (2.5, 2.5)],
)
def test_durations(text, seconds):
    assert parse_duration(text) == seconds


@pytest.mark.parametrize("text", ["", "soon", "-5m", "0s", "8x", "1h30", "1:30", "nan", "9" * 400])
def test_what_is_no_duration_is_refused(text):
    with pytest.raises(FactoryError, match=r"^time: "):
        parse_duration(text)


def test_a_number_typed_with_no_unit_gets_a_warning(caplog):
    assert (parse_duration(8), parse_duration("8h"), parse_duration("8")) == (8, 28800, 8)
    assert caplog.messages == ["time: 8 is seconds; hours are 8h."]


def test_durations_for_people():
    texts = [duration_text(seconds) for seconds in (4.24, 59.7, 252, 15120)]
    assert texts == ["4.2s", "1m00s", "4m12s", "4h12m"]
