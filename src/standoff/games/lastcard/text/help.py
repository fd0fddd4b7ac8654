"""What players are told of each card: its help and its picture, both made from its effects."""

from standoff.engine.packs.model import MOST_CARDS, Face
from standoff.engine.wording import join_words, pluralize
from standoff.games.lastcard.model.deck import Action, Rank, Test, deck_of
from standoff.games.lastcard.model.house_rules import Rules
from standoff.games.lastcard.model.pack import MAX_PLAYERS, MIN_PLAYERS, PACKS

_WHO = {
    "next": "the next player",
    "previous": "the previous player",
    "chosen": "a player you choose",
    "fewest": "the rival with the fewest cards",
    "most": "the rival with the most cards",
    "others": "each other player",
    "everyone": "everyone",
}
_COVERED = {
    "number": "a number",
    "special": "a special card",
    "own_suit": "its own suit",
    "other_suit": "another suit",
    "own_kind": "its own kind",
}
_ICONS = {
    "name_suit": "jester",
    "draw": "plus",
    "stack": "dynamite",
    "skip": "skip",
    "again": "again",
    "reverse": "reverse",
    "swap": "swap",
    "pass_hands": "wheel",
    "give": "gift",
    "steal": "lasso",
    "shed": "broom",
    "show": "eye",
}


class _Writer:
    """Words one list of effects."""

    def __init__(self, rank: Rank, *, is_own: bool) -> None:
        """Effects that another player sets off speak of "they", which takes the same verbs."""
        self.you, self.your, self.to_you = (
            ("you", "your", "you") if is_own else ("they", "their", "them")
        )
        self.suit = "the suit you name" if rank.names_suit else "its suit"
        self.last = ""

    def text(self, actions: list[Action]) -> str:
        clauses: list[str] = []
        shared = None
        for action in actions:
            tests = join_words(map(self._test, action.tests)) if action.tests else ""
            subject, rest = self._clause(action)
            if (subject == shared or (shared and subject == "that player")) and not tests:
                clauses[-1] += f" and {rest}"
            else:
                clauses.append(f"if {tests}, {subject} {rest}" if tests else f"{subject} {rest}")
            if self.last in ("fewest", "most"):
                self.last = ""  # by the next effect, it may be someone else
            is_of_rivals = subject in ("that player", *_WHO.values())
            shared = subject if is_of_rivals and self.last and not tests else None
        return "; ".join(clauses)

    def _who(self, who: str) -> str:
        if who == "you":
            return self.you
        is_repeated, self.last = who == self.last, who
        if is_repeated and who not in ("others", "everyone"):
            return "that player"
        return _WHO[who]

    def _test(self, test: Test) -> str:
        if test.kind == "covers":
            return f"it covers {_COVERED[test.card]}"
        if test.kind == "players":
            return f"{_span(test, MIN_PLAYERS, MAX_PLAYERS)} are playing"
        verb = "hold" if test.who == "you" else "holds"
        return f"{self._who(test.who)} {verb} {_span(test, 1, MOST_CARDS)}"

    def _clause(self, action: Action) -> tuple[str, str]:
        """Its subject, and the rest."""
        amount, s = action.amount, "" if action.who == "you" else "s"
        cards = pluralize(amount, "random card")
        match action.do:
            case "name_suit":
                return self.you, "name the suit"
            case "draw":
                return self._who(action.who), f"draw{s} {amount}"
            case "stack" if amount:
                self.last = ""
                return (
                    "it",
                    f"stacks: the next player stacks too, or draws {amount} and misses a turn",
                )
            case "stack":
                return "it", "stacks, and adds no cards"
            case "skip" if amount == 1:
                return self._who("next"), "misses a turn"
            case "skip":
                return f"the next {amount} players", "miss a turn"
            case "again":
                return self.you, "play again"
            case "reverse":
                self.last = ""
                return "play", "turns the other way"
            case "swap":
                return self.you, f"exchange hands with {self._who(action.who)}"
            case "pass_hands":
                return "every hand", "goes to the next player"
            case "give":
                return self.you, f"give {cards} to {self._who(action.who)}"
            case "steal":
                return self.you, f"take {cards} from {self._who(action.who)}"
            case "shed":
                return self.you, f"discard {self.your} cards of {self.suit}"
        hand = f"{self.your if action.who == 'you' else 'their'} hand"
        viewer = self.to_you if action.to == "you" else "everyone"
        return self._who(action.who), f"show{s} {viewer} {hand}"


def _span(test: Test, lowest: int, highest: int) -> str:
    if test.at_least == test.at_most:
        return f"just {test.at_least}"
    if test.at_least == lowest:
        return f"{test.at_most} or fewer"
    return f"{test.at_least} {'or more' if test.at_most == highest else f'to {test.at_most}'}"


def _follows(rank: Rank, rules: Rules) -> str:
    if rank.is_wild:
        return "Follows anything."
    words = {
        "suit": "its suit",
        "kind": f"another {rank.name}",
        "any_number": "any number",
        "any_special": "any special card",
    }
    parts = [text for word, text in words.items() if word in rank.entry.follows]
    if rank.number >= 0:
        parts.append(f"the number {rank.number}" if rank.is_special else "its number")
        if rules.neighbours:
            return f"Follows {', '.join(parts)}, or the number one above or below."
    return f"Follows {join_words(parts, 'or')}."


def help_for(rank: Rank, rules: Rules) -> str:
    sentences = [_follows(rank, rules)]
    if rank.effects:
        text = _Writer(rank, is_own=True).text(rank.effects)
        sentences.append(f"{text[0].upper()}{text[1:]}.")
    for verb, actions in ("covers", rank.when_covered), ("takes", rank.when_taken):
        if actions:
            text = _Writer(rank, is_own=False).text(actions)
            sentences.append(f"When a player {verb} it, {text}.")
    if not rank.entry.can_be_taken:
        sentences.append("It cannot be taken.")
    if not rank.can_go_out:
        sentences.append("You cannot go out with it.")
    return " ".join(sentences)


def icon_for(rank: Rank) -> str:
    if rank.entry.icon != "auto":
        return rank.entry.icon
    if rank.effects:
        draws = [action for action in rank.effects if action.do == "draw"]
        if draws and (rank.is_wild or rank.is_aimed):
            return "outlaw" if rank.is_wild else "bandit"
        return _ICONS[rank.effects[0].do]
    return "snake" if rank.when_covered or rank.when_taken else "tumbleweed"


def faces(rules: Rules) -> list[Face]:
    pack, deck = PACKS.of(rules), deck_of(rules)
    ranks = {card.rank.name: card.rank for card in deck.types.values()}
    found = [
        Face(
            "cards", name, help_for(ranks[name], rules), icon_for(ranks[name]), one.copies, one.note
        )
        for name, one in pack.cards.items()
    ]
    span, looks = range(pack.lowest, pack.highest + 1), pack.suit_looks()
    missing = [str(number) for number in span if number not in pack.plain_numbers()]
    but = f", but for {join_words(missing)}" if missing else ""
    help = f"The numbers {pack.lowest} to {pack.highest}{but}."
    for name, suit in pack.suits.items():
        icon = looks[name][0] if suit.copies else "circle"
        found.append(Face("suits", name, help, icon, suit.copies, suit.note))
    return found


def glossary(rules: Rules) -> dict[str, object]:
    """With what follows each rank, so that the board can show it without knowing the rule."""
    deck = deck_of(rules)
    ranks, suits = {rank.name: at for at, rank in enumerate(deck.ranks)}, deck.suits
    first_of_rank = {deck.types[card].rank: card for card in deck.cards}
    return {
        # Lists, since a name such as "constructor" is no safe key in JavaScript.
        "suits": [
            {"name": name, "icon": icon, "colour": colour}
            for name, (icon, colour) in PACKS.of(rules).suit_looks().items()
        ],
        "ranks": [
            {
                "name": rank.name,
                "help": help_for(rank, rules),
                "note": rank.entry.note,
                "number": None if rank.number < 0 else rank.number,
                "icon": icon_for(rank) if rank.is_special else None,
                "followed_by": deck.wanted(first_of_rank[rank], None)[1:],
            }
            for rank in deck.ranks
        ],
        "cards": {
            card: (ranks[deck.types[card].rank.name], suits.index(deck.types[card].suit))
            for card in deck.cards
        },
    }
