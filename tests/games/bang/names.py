"""The standard pack's names."""

from standoff.games.bang.model.pack import PACKS

CARDS = tuple(PACKS.load("standard").cards)
CHARACTERS = tuple(PACKS.load("standard").characters)

SHOOT, MISS, BEER, STEAL, DESTROY = "Shoot", "Miss", "Beer", "Steal", "Destroy"
DUEL, PRISON, VOLCANIC, GATLING, SALOON = "Duel", "Prison", "Volcanic", "Gatling", "Saloon"

LAFAYETTE, JANET, CASSIDY, KID = "S. Lafayette", "C. Janet", "B. Cassidy", "W. Kid"
KILLER, SAM, DOOLAN, KETCHUM = "S. Killer", "V. Sam", "R. Doolan", "S. Ketchum"
