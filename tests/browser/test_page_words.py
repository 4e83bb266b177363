"""The pages fill a line as the laptop does."""

import pytest
from playwright.sync_api import Error

from narrator.words import Line, Words

pytestmark = pytest.mark.browser

SAMPLE = "{{{who}}} {who:has|have} {n} {n:vote|votes}: {why}"
FILL = """async ([key, gaps]) => {
    document.getElementById("words").textContent = JSON.stringify({ sample: "%s" });
    return (await import("/static/js/shared/words.js?afresh")).t(key, gaps);
}"""


@pytest.fixture
def t(open_table):
    page = open_table().screen.page
    return lambda key, **gaps: page.evaluate(FILL % SAMPLE, [key, gaps])


def test_plurals_lists_and_braces_read_as_on_the_laptop(t):
    words = Words()
    words.lines = {**words.lines, "sample": [SAMPLE]}
    for who, n in [("Ann", 1), (["Ann"], 0), (["Ann", "Ben"], 2), (["Ann", "Ben", "Cy"], 21)]:
        gaps = {"who": who, "n": n, "why": "{n} $& <b>"}
        assert t("sample", **gaps) == words.render(Line("sample", **gaps))


def test_a_node_stays_a_node_and_a_missing_line_or_gap_is_an_error(t):
    node = {"selector": "bdi"}
    assert t("sample", who=[node, "Ben"], n=1, why="").count(node) == 1
    with pytest.raises(Error, match=r"no line page\.constructor"):
        t("constructor")
    with pytest.raises(Error, match=r"given for \{why\}"):
        t("sample", who="Ann", n=1)
