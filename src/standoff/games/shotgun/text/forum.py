"""How shotgun is played in a forum thread: its wording and its standing orders."""

from standoff.forum.dialect import Dialect, StandingOrder, any_of
from standoff.games.shotgun.model import data

_ITEMS = any_of(word for item in data.DATA.items for word in (item.name, *item.also))

ORDERS = (
    StandingOrder(
        "shot", "always take the shot", r"always take (?:shots?|hits?)", ("take the shot",)
    ),
    StandingOrder(
        "shot",
        "always play a Vest",
        r"always (?:play|use|wear) vests?",
        ("play Vest", "take the shot"),
    ),
    StandingOrder(
        "shot",
        "always grab the barrel",
        r"always (?:(?:play|use) )?grab(?: barrel)?",
        ("play Grab", "take the shot"),
    ),
    StandingOrder(
        "full_hand",
        "always keep a full hand",
        r"always (?:keep (?:full )?hand|skip(?: draws?)?)|never discard",
        ("skip draw",),
    ),
)

DIALECT = Dialect(
    verbs="fire shoot aim point play use drink smoke take wear discard drop skip keep pass "
    "decline cuff handcuff steal rob grab saw put turn",
    nouns=rf"(?:{_ITEMS}|glass|saw|phone|medicine)(?: (?:on|at) .+)?",
    rewrites=(
        (r"^(?:fire|shoot|aim|point|turn) (?:the (?:shot)?gun|it) (?:at|on) ", "fire at "),
        (r"^saw (?:off )?(?:the (?:barrel|(?:shot)?gun)|it)(?: off)?$", "play Hand Saw"),
        (r"^put (?:on )?(.+?)(?: on)?$", r"play \1"),
        (r"^drop ", "discard "),
        (rf"^(\w+) (?:my |the )?([2-9]) ({_ITEMS})s?$", r"\1 \3 x\2"),
    ),
    joins=(
        (
            r"(\b(?:aim|point)\w* [^,.;]{1,60}?)"
            r",? and (?:fire|shoot|pull the trigger)(?=[.!]|$)",
            r"\1",
        ),
    ),
    exclamations=("shoot me", "saw it"),
    sealed=frozenset(),
    orders=ORDERS,
)
