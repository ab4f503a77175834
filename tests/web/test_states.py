"""Rules of many states on the page: their colours, their palette, their files and their storage."""

import io
import zipfile

import pytest
from playwright.sync_api import expect

from tesela import life
from tests.web.pages import board, click, expect_life, field, press, reload, saved, upload

RULE = (
    "@RULE Ember\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n2,0,0,0,0,1\n"
    "@COLORS\n0 10 20 30\n1 1 200 3\n2 250 5 6\n@NAMES\n2 <b>spark</b>\n"
)
SPARK = "x = 1, y = 1, rule = Ember\nB!\n"
_COLOURS = """canvas => {
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  const pixels = [...new Set(new Uint32Array(data.buffer))];
  return pixels.map((pixel) => [0, 8, 16].map((shift) => (pixel >>> shift) & 255));
}"""


def colours(page):
    page.evaluate("new Promise(requestAnimationFrame)")
    return set(map(tuple, board(page).evaluate(_COLOURS)))


@pytest.mark.on_site
def test_a_rule_file_brings_its_colours_and_a_palette_and_outlives_a_reload(page, visit):
    visit("game=life&pattern=glider")
    expect(page.get_by_role("radiogroup", name="State to draw")).to_be_hidden()
    upload(page, "Ember.rule", RULE.encode())
    page.get_by_role("radio", name="State 2: <b>spark</b>").check()
    click(page)
    expect_life(page, 0, 1)
    assert {(10, 20, 30), (250, 5, 6)} <= colours(page)
    press(page, "Step")
    expect_life(page, 1, 1)
    assert life.load(saved(page, "rle")).array().tolist() == [[1]]
    reload(page)
    expect(field(page, "rule")).to_have_value("Ember")
    expect(page.get_by_role("radio", name="State 2: <b>spark</b>")).to_be_attached()
    assert (10, 20, 30) in colours(page)


@pytest.mark.on_site
def test_a_zip_of_several_patterns_offers_them(page, visit):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr("Ember.rule", RULE)
        archive.writestr("one.rle", SPARK)
        archive.writestr("two.rle", SPARK.replace("B!", "BA!"))
    visit("game=life&pattern=glider")
    upload(page, "set.zip", data.getvalue())
    page.get_by_label("The pattern to open").select_option("two.rle")
    press(page, "Open")
    expect_life(page, 0, 2)


def test_a_pattern_may_use_the_open_rule_which_stays_through_other_changes(client):
    client.ask("life", "start", pattern="glider")
    refusal = client.refusal("life", "load", name="spark.rle", upload=SPARK.encode())
    assert "Open that file here first" in refusal
    client.ask("life", "load", name="Ember.rule", upload=RULE.encode())
    client.ask("life", "load", name="spark.rle", upload=SPARK.encode())
    setup = client.ask("life", "change", surface="torus", cells="square")["setup"]
    assert client.ask("life", "start", **{**setup, "pattern": "soup"})["setup"]["rule"] == "Ember"
    link = client.ask("life", "link")["setup"]
    assert life.parse(link["text"]).rule.colours[2] == (250, 5, 6)


def test_marks_are_kept_on_request_and_by_a_link(client):
    marked = b"x = 3, y = 1, rule = LifeHistory\nBCE!"
    assert client.ask("life", "load", name="a.rle", upload=marked)["population"] == "2"
    assert client.ask("life", "load", name="a.rle", upload=marked, marks=True)["population"] == "3"
    assert client.ask("life", "start", **client.ask("life", "link")["setup"])["population"] == "3"
    assert client.ask("life", "change", rule="life")["population"] == "2"
