"""A view as text, for the terminal."""

from standoff.engine.wording import join_words, pluralize, seat_line
from standoff.games.lastcard.model.deck import deck_of
from standoff.games.lastcard.model.view import LastCardView
from standoff.games.lastcard.text.help import help_for

_TURNS_OF_WARNING = 30


def describe(view: LastCardView) -> list[str]:
    number = min(len(view.past_rounds) + 1, view.rules.rounds)
    way = "up" if view.clockwise else "down"
    lines = [f"Round {number} of {view.rules.rounds}. Play runs {way} the seat numbers."]
    for seat, player in enumerate(view.players):
        cards, wins = pluralize(player.hand_size, "card"), pluralize(player.wins, "round")
        lines.append(seat_line(view, seat, [cards, f"pile {player.pile_size}", f"{wins} won"]))
        if player.hand:
            whole = len(player.hand) == player.hand_size
            lines.append(f"     {'hand' if whole else 'among them'}: {', '.join(player.hand)}")
    top = view.discards[-1]
    under = f", over the {view.discards[-2]}" if len(view.discards) > 1 else ""
    lines.append(f"Stock {view.stock_size}. Discards {len(view.discards)}: the {top}{under}.")
    if view.result is None:
        if (left := view.rules.turn_limit - view.turns) <= _TURNS_OF_WARNING:
            lines.append(f"{pluralize(left, 'turn')} left: then the fewest cards take the round.")
        if view.catchers:
            lines.append(
                f'{view.names[int(view.steps[-1]["seat"] or 0)]} did not call "Last Card".'
            )
        deck = deck_of(view.rules)
        wild = ["a wild card"] if any(rank.is_wild for rank in deck.ranks) else []
        lines.append(f"To follow: {join_words(deck.wanted(top, view.named) + wild, 'or')}.")
        if view.owed:
            lines.append(f"Draw {view.owed} and miss the turn, or play a card that stacks.")
        hand = () if view.seat is None else view.players[view.seat].hand
        ranks = [deck.types[card].rank for card in hand]
        if (on_top := deck.types[top].rank).when_covered or on_top.when_taken:
            ranks.append(on_top)
        specials = [rank for rank in dict.fromkeys(ranks) if rank.is_special]
        lines += [f"{rank.name}: {help_for(rank, view.rules)}" for rank in specials]
    return lines
