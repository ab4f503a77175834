"""A rule's own colours, in pictures and in the terminal."""

import io

import numpy as np
import pytest
from PIL import Image

from tesela import life
from tesela.render import picture
from tesela.render.text import as_text

WIREWORLD = [(48, 48, 48), (0, 128, 255), (255, 255, 255), (255, 128, 0)]  # Golly's
CIRCUIT = [[3, 3, 2, 1, 3, 3]]


def colours_in(thing, format, theme=None):
    image = Image.open(io.BytesIO(picture(thing, format, theme=theme))).convert("RGB")
    return {colour for _count, colour in image.getcolors(2**20)}


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_pictures_have_the_rules_colours(theme):
    circuit = life.Pattern.of(CIRCUIT, "wireworld")
    assert set(WIREWORLD) <= colours_in(circuit, "png", theme)
    svg = picture(circuit, "svg", theme=theme).decode()
    assert all(f'fill="#{bytes(colour).hex()}"' in svg for colour in WIREWORLD)
    large = life.Pattern.of(np.tile(CIRCUIT, (200, 40)), "wireworld")
    assert set(WIREWORLD) <= colours_in(life.animate(large, 1), "gif", theme)


def test_a_view_from_afar_keeps_them():
    circuit = life.Pattern.of(CIRCUIT, "wireworld")
    far = circuit | life.Pattern.of([[1]], "wireworld", at=(10**6, 10**6))
    assert {WIREWORLD[0], WIREWORLD[1], WIREWORLD[3]} <= colours_in(far, "png")


def test_plain_text_shows_the_states_numbers():
    assert "3 3 2 1 3 3" in as_text(life.Pattern.of(CIRCUIT, "wireworld").scene())


def test_256_states_are_drawn_near_their_colours():
    table = "@TABLE\nn_states:256\nneighborhood:Moore\nsymmetries:none\n@COLORS\n1 0 9 255 0 9"
    rule = life.parse("x = 1, y = 1, rule = T\nA!\n@RULE T\n" + table).rule
    reds = {
        red
        for red, *rest in colours_in(life.Pattern.of([range(256)], rule), "png")
        if rest == [0, 9]
    }
    assert all(reds & {state - 1, state, state + 1} for state in range(1, 256))
