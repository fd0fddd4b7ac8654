import re
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from standoff import new_match
from standoff.forum import writing
from standoff.forum.errors import ForumError
from standoff.forum.formats import Block, Format, Style, render, webhook_bodies
from standoff.forum.text import ZERO_WIDTH_SPACE
from standoff.games.bang.text.forum.roster import read_posted
from standoff.registry import GAMES
from tests.forum.threads import NAMES, OPENING, dealt, replay, small, under_way

NOON = datetime(2031, 3, 4, 12, tzinfo=UTC)


def test_a_reply_tells_the_turn_then_the_roster_and_deck_then_who_is_awaited():
    thread = replay(small(ann="W. Kid - [5/5]/()/(0)/(Shoot)"), "shoot Bob, done")
    assert writing.reply(thread.match, thread.log, thread.since, Style(), NOON) == [
        """Ann draws Steal and Miss.
Ann shoots at Bob.
Bob is hit, and is down to 3 lives.
It is Bob's turn.

Roster
1) Ann/W. Kid - [5/5]/()/(0)/(Steal, Miss)
2) Bob/R. Doolan - [3/4]/()/(0)/()
3) Cy/S. Killer - [4/4]/()/(0)/()
4) Dot/B. Cassidy - [4/4]/()/(0)/()
Deck:
Miss, Steal, Shoot, Stagecoach, Shoot, Beer, Shoot, Miss, Shoot, Duel

Waiting for Bob to take their turn, by Tue 04 Mar 2031, 12:00 UTC."""
    ]


def test_a_reminder_and_a_webhook_body():
    thread = replay(OPENING, "Duel Finn")
    parts = writing.reminder(thread.match, thread.log, Style(Format.discord))
    assert webhook_bodies(parts) == [
        {
            "content": "Reminder: Waiting for Finn Cole to answer the Duel.",
            "allowed_mentions": {"parse": []},
        }
    ]


@pytest.mark.parametrize("game", GAMES)
def test_secrets_go_to_their_owners_and_nowhere_else(game):
    thread = under_way(game, 20)
    match, log = thread.match, thread.log
    opening = writing.opening_post(match, log, Style())[0]
    assert writing.recipients(match, log, 0) == [0, 1, 2, 3]
    messages = [writing.private_message(match, log, 0, seat, Style()) for seat in range(4)]
    for seat, message in enumerate(messages):
        lines = message.parts[0].replace(ZERO_WIDTH_SPACE, "").splitlines()
        assert lines[0] == f"Private message to {NAMES[seat]}"
        assert ("You could say:" in message.parts[0]) == (seat in match.waiting)
        known = {line.text for line in log if seat in line.audience}
        for line in log:
            if None not in line.audience:
                assert (line.text in lines) == (line.text in known)
                assert line.text not in opening


def test_hidden_cards_are_counted():
    thread = dealt("bang", preset="table", until=lambda match: match.state.turn is not None)
    assert "- [5/5]/()/(0)/(7 cards)\n" in thread.text()
    assert "Deck:\n(71 cards, face down)" in thread.text()


AWKWARD = ["@everyone", "[b]", "[/code]", "```", "**Al** _x_", "<@123>", "[s]a[/s] :joy: &amp; \\*"]


@pytest.mark.parametrize("form", Format)
@pytest.mark.parametrize("limit", [500, None])
def test_names_neither_ping_nor_format_and_read_back(form, limit):
    thread = replay(OPENING)
    thread.match.state.names = tuple(AWKWARD)
    parts = writing.opening_post(thread.match, thread.log, Style(form, limit))
    for part in parts:
        assert len(part) <= (limit or 2000)
        assert not re.search(r"@\w|:joy:|&amp;", part)
        assert part.count("```") % 2 == 0
        tags = "".join(re.findall(r"\[/?[a-z]+\]", part))
        assert re.fullmatch(r"(\[b\]\[/b\]|\[code\]\[/code\])*", tags)
    posted = read_posted("\n".join(parts))
    assert ([one.name for one in posted.roster], posted.deck) == (AWKWARD, thread.standing().deck)


@given(
    st.lists(st.text("ab 1.*_~`[]()<>@#\\-&;:!|\U0001f920", min_size=1, max_size=700), max_size=4)
)
def test_markdown_shows_any_text_as_it_is_within_the_limit(lines):
    parts = render(
        [Block("list", [f"x{line}x" for line in lines])], Style(Format.markdown, 500), "To"
    )
    shown = ""
    for part in parts:
        assert len(part.encode("utf-16-le")) <= 1000
        label, *items = [token for token in MarkdownIt().parse(part) if token.type == "inline"]
        assert label.content == "**To**"
        assert {child.type for item in items for child in item.children} <= {"text"}
        shown += "".join(child.content for item in items for child in item.children)
    written = "".join(f"x{line}x" for line in lines)
    assert re.sub(f"[ {ZERO_WIDTH_SPACE}]", "", shown) == written.replace(" ", "")


def test_a_limit_must_hold_a_roster_line():
    with pytest.raises(ForumError, match="500 or more"):
        Style(Format.discord, 100)


@pytest.mark.parametrize("scenario", ["main_street", "ranch", "desert"])
def test_a_map_is_whole_in_one_discord_message(scenario):
    match = new_match("gunfight", 2, seed=1, rules={"scenario": scenario})
    style = Style(Format.discord, 1900)
    message = writing.private_message(match, [], 0, 0, style)
    for parts in writing.reply(match, [], 0, style), message.parts:
        assert sum(bool(re.search(r"(?m)^ *[0-9]+ \|", part)) for part in parts) == 1


def test_an_emoji_that_starts_with_a_digit_stays_text_and_a_time_stays_whole():
    [text] = render([Block("text", [":100: at 12:00"])], Style(Format.discord))
    assert text == f":{ZERO_WIDTH_SPACE}100: at 12:00"
