"""What people call the objects that Life's soups most often leave."""

from tesela.i18n import N_, _
from tesela.life.rules import Rule

_NAMES = {
    "xs4_33": N_("block"),
    "xs4_252": N_("tub"),
    "xs5_253": N_("boat"),
    "xs6_696": N_("beehive"),
    "xs6_356": N_("ship"),
    "xs6_25a4": N_("barge"),
    "xs6_39c": N_("aircraft carrier"),
    "xs6_bd": N_("snake"),
    "xs7_2596": N_("loaf"),
    "xs7_25ac": N_("long boat"),
    "xs7_178c": N_("eater"),
    "xs7_3lo": N_("long snake"),
    "xs8_6996": N_("pond"),
    "xs8_69ic": N_("mango"),
    "xs8_25ak8": N_("long barge"),
    "xs8_35ac": N_("long ship"),
    "xs8_3pm": N_("shillelagh"),
    "xs8_178k8": N_("tub with tail"),
    "xs8_312ko": N_("canoe"),
    "xs9_31ego": N_("integral sign"),
    "xs9_4aar": N_("hat"),
    "xs9_25ako": N_("very long boat"),
    "xs9_178ko": N_("trans-boat with tail"),
    "xs9_178kc": N_("cis-boat with tail"),
    "xs10_35ako": N_("very long ship"),
    "xs10_g8o652z01": N_("boat-tie"),
    "xs10_69ar": N_("loop"),
    "xs11_g8o652z11": N_("boat tie ship"),
    "xs12_g8o653z11": N_("ship-tie"),
    "xs12_raar": N_("table on table"),
    "xs14_g88m952z121": N_("half-bakery"),
    "xs14_69bqic": N_("paperclip"),
    "xs14_g88b96z123": N_("big S"),
    "xs16_g88m996z1221": N_("bipond"),
    "xs16_69egmiczx1": N_("scorpion"),
    "xs17_2ege1ege2": N_("twin hat"),
    "xs18_rhe0ehr": N_("dead spark coil"),
    "xp2_7": N_("blinker"),
    "xp2_7e": N_("toad"),
    "xp2_318c": N_("beacon"),
    "xp2_2a54": N_("clock"),
    "xp2_31ago": N_("bipole"),
    "xp2_0g0k053z32": N_("quadpole"),
    "xp2_rhewehr": N_("spark coil"),
    "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401": N_("pulsar"),
    "xp8_gk2gb3z11": N_("figure eight"),
    "xp15_4r4z4r4": N_("pentadecathlon"),
    "xq4_153": N_("glider"),
    "xq4_6frc": N_("lightweight spaceship"),
    "xq4_27dee6": N_("middleweight spaceship"),
    "xq4_27deee6": N_("heavyweight spaceship"),
}


def common_name(code: str, rule: Rule) -> str | None:
    """In the language in use. A block is a block under any rule of squares that keeps it."""
    return _(_NAMES[code]) if code in _NAMES and rule.cells == "square" else None
