"""A small pack, whose weapon Zap has whatever abilities a test gives it."""

import tomli_w

from tests.games.raygun.scene import Scene

ZAP = "Zap"  # 5,000 / 5
PEA = "Pea"  # 1,000 / 9: it hits nobody, and nothing gets past its deflector
TIN = "Tin"  # 2,000 / 2: Zap hits it
BIG = "Big"  # 8,000 / 6: it hits Zap, and deflects it


def do(effect, **keys):
    return {"do": effect, **keys}


def ability(*effects, when="", **keys):
    return {"effects": effects, "when": when.split(), **keys}


def pack_with(*abilities, **others):
    numbers = {ZAP: (5000, 5), PEA: (1000, 9), TIN: (2000, 2), BIG: (8000, 6)}
    cards = {
        name: {"copies": 10, "power": power, "deflector": deflector}
        for name, (power, deflector) in numbers.items()
    }
    for name, listed in ({ZAP: abilities} | others).items():
        cards[name]["abilities"] = listed
    return tomli_w.dumps({"game": "raygun", "cards": cards})


def zap(given, *rivals, others=None, **changes):
    """Ann has Zap, with this ability or these. `others` gives other weapons theirs."""
    pack = pack_with(*(given if isinstance(given, list) else [given]), **(others or {}))
    return Scene(ZAP, *rivals, rules={"pack": pack}, **changes)
