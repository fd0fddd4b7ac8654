"""Each game's features and actions. A new game is a module here and a line in `ENCODINGS`."""

from typing import Any

from standoff.envs.encoding import Encoding
from standoff.envs.encodings.bang import Bang
from standoff.envs.encodings.gunfight import Gunfight
from standoff.envs.encodings.lastcard import LastCard
from standoff.envs.encodings.outlaws import Outlaws
from standoff.envs.encodings.raygun import Raygun
from standoff.envs.encodings.shotgun import Shotgun

ENCODINGS: dict[str, type[Encoding[Any, Any]]] = {
    "bang": Bang,
    "shotgun": Shotgun,
    "outlaws": Outlaws,
    "lastcard": LastCard,
    "raygun": Raygun,
    "gunfight": Gunfight,
}
