"""Parses bang's prose: labels, lists of cards, claims, and the many ways to say a move."""

import re
from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from standoff.engine.errors import StandoffError
from standoff.engine.match import Match
from standoff.engine.model import Seat
from standoff.engine.wording import join_words, quoted
from standoff.forum.clauses import ARROW, Clause, pattern, strip_trailing_filler
from standoff.forum.dialect import current_step
from standoff.forum.errors import ForumError
from standoff.forum.grammar import Grammar
from standoff.forum.names import NameIndex, split_words
from standoff.forum.records import Item, MoveText, Note
from standoff.forum.text import Lines, means_none
from standoff.games.bang.model import terms
from standoff.games.bang.model.moves import END_TURN, TAKE_HIT
from standoff.games.bang.text.forum import phrases, verbs
from standoff.games.bang.text.forum.cards import CardMention, is_a_comment, lexicon_of
from standoff.games.bang.text.forum.claim_parser import ClaimParser
from standoff.games.bang.text.forum.items import Discards, DrawClaim, HandClaim, ResultClaim
from standoff.games.bang.text.forum.public_table import bang_state
from standoff.games.bang.text.forum.reposts import extract_reposts
from standoff.games.bang.text.forum.rewrites import LABEL_COLON, heading, rewriter_of

END, HIT, PASS = str(END_TURN), str(TAKE_HIT), "pass"
"""A pass ends a turn, or takes a hit, whichever is open."""

_HEALS_WITH_CARDS = pattern(
    r"\b(?:ability|power)\b"
    r"|\b(?:discard|toss|dump|ditch).{1,80}\b(?:heal|(?:re)?gain|for (?:a|1|one) (?:life|hp))"
)
_SHOUTED_AT = pattern(r"\b(bang)! ([^\s.!]++)(?=[.!]*+$)")
_ANOTHER_AT = pattern(r"^(?:(?:one|another)(?: one)? )?(?:at|on|for) ")
_IT = pattern(r"(?:it|that|them|both)\b(?: myself)?(.*)")
_NOTHING = pattern(r"(?:play )?(?:nothing|none|no cards?)")
_ABILITY = pattern(r"(?:(?:use|using) )?(?:my |(\w+?)(?:'?s)? )??(?:special )?(?:ability|power)")
_PASSIVE = pattern(r"(.+) (floated|equipped|played|discarded)")
_TAKE_BACK = pattern(
    r"(?:take|takes|took|taking|pick|pull)(?: back(?: up)?(?: (.+))?"
    r"| (.+) back(?: (?:in|into|to) (?:my )?hand)?)"
)
_SEAT = re.compile(
    r"(?<=from )[1-7]|(?<=^shoot )[1-7]|(?<=^duel )[1-7]|(?<=^prison )[1-7]|(?<= on )[1-7]$"
)


class BangGrammar(Grammar):
    def __init__(self, match: Match, players: NameIndex) -> None:
        super().__init__(match, players)
        self._step = current_step(match)
        game = bang_state(match)
        self._words = words = lexicon_of(game.rules)
        self._rewriter = rewriter_of(game.rules)
        self._kit = kit = game.players[players.author].kit
        self._healer = {word for word, name in words.surnames.items() if name == kit.heal_source}
        characters = words.surnames.keys() if self._step == "draft" else ()
        self._set_vocabulary(verbs.VERBS, words.noun_words.union(characters))
        self._phrases = phrases.PhraseParser(match, players, self.resolve_pronoun)
        self._claim_parser = ClaimParser(self, self._phrases)
        self._healing = False
        """Whether the line's discards are to heal with."""
        self._list = ""
        """The verb that a bare card would share with the clause before it."""
        self._column = ""
        """The same for cards under a label that has a line to itself."""
        self._is_labelled = False
        """Whether such a label has come since the last clause."""
        self._has_played = False
        self._it: CardMention | None = None

    def extract_blocks(self, lines: Lines) -> tuple[Lines, list[Item], list[Note]]:
        return extract_reposts(lines, self.players, self._words.spelling)

    def preprocess(self, line: str) -> str:
        column = heading(line)
        line = self._rewriter.rewritten(line, self.players.words)
        self._healing = bool(
            self._kit.heal_cost
            and "heal with" not in line.lower()
            and (_HEALS_WITH_CARDS.search(line) or self._healer.intersection(split_words(line)))
        )
        if "!" in line:
            line = _SHOUTED_AT.sub(self._shouted_at, line)
        if column is not None:
            self._column, self._is_labelled = column, True
        elif self._column and not (self._lists_cards(line) or means_none(line)):
            self._column = ""
        self._list = self._column
        return line

    def _lists_cards(self, line: str) -> bool:
        parts = re.split(", and |,| and ", line.strip(" .,"))
        return all(self._words.parse_card(part.strip()) for part in parts)

    def _list_may_continue(self, item: Item | None) -> bool:
        """Whether a list of cards may have been broken over lines."""
        if isinstance(item, DrawClaim):
            return len(item.cards) < self._words.box.turn_draw + self._kit.extra_draw
        return isinstance(item, HandClaim | Discards)

    def _shouted_at(self, said: re.Match[str]) -> str:
        return said[0] if self._phrases.known(said[2]) is None else f"{said[1]} {said[2]}"

    def unmask(self, text: str) -> str:
        return self.players.unmasked(self._words.aliases.unaliased(text)).replace(LABEL_COLON, ":")

    def is_noun(self, text: str) -> bool:
        return self._words.parse_card(text) is not None

    def named_by(self, words: Sequence[str]) -> set[Seat]:
        titles = self._phrases.titles
        return super().named_by(words) | {titles[word] for word in words if word in titles}

    def targets(self, item: Item) -> set[Seat]:
        if isinstance(item, ResultClaim):
            return {item.seat}
        name = item.text.removeprefix("play ") if isinstance(item, MoveText) else ""
        if (card := self._words.box.cards.get(name)) and not (
            card.action.aimed or card.action.is_selfish
        ):
            return set(range(len(self.players.names)))
        return {int(seat) - 1 for seat in _SEAT.findall(super().wording(item))}

    def ends_turn(self, item: Item) -> bool:
        return isinstance(item, Discards) or item == MoveText(END)

    def leaves_turn_open(self, item: Item) -> bool:
        return self._step == "turn" and not self.ends_turn(item) and item != MoveText(PASS)

    def _has_object(self, text: str) -> bool:
        """Whether the words after a verb start with something that a move could act on."""
        start = text.split(" ")[:4]
        return bool(
            self.players.named_in(" ".join(start[:2])) or self._words.has_a_card(" ".join(start))
        )

    def wording(self, item: Item) -> str:
        if isinstance(item, Discards):
            return f"discard {join_words(map(str, item.cards))}"
        text = _SEAT.sub(lambda seat: self.players.names[int(seat[0]) - 1], super().wording(item))
        return text.replace(" ", " all ", 1) if isinstance(item, MoveText) and item.every else text

    def join_clauses(self, body: str, rest: Sequence[Clause]) -> tuple[str, int]:
        """ "Shoot: Ann", "Duel - Bob", "Float: 2" and "Steal Beer (Bob)"."""
        if rest and verbs.VERBS.get(body.lower()) in verbs.BEFORE_A_COLON:
            separator, text = rest[0].separator, rest[0].text
            is_aimed = separator in ("-", ARROW) and self._phrases.known(text) is not None
            if separator == ":" or is_aimed:
                return f"{body} {text}", 1
        if rest and rest[0].separator == "(" and self._phrases.known(rest[0].text) is not None:
            verb, _, loot = body.partition(" ")
            if self.verbs.get(verb.lower()) in ("steal", "destroy") and self._words.parse_card(
                loot
            ):
                return f"{body} from {rest[0].text}", 1
        return body, 0

    def end_sentence(self) -> None:
        self._list, self._claim_parser.subject = self._column, None

    def continue_list(self, clause: Clause, items: list[Item]) -> list[Item] | None:
        verb, last = self._list, items[-1] if items else None
        is_labelled, self._list, self._is_labelled = self._is_labelled, "", False
        starts_afresh = not (verb or is_labelled or clause.separator)
        if starts_afresh and self._list_may_continue(last) and self._words.parse_card(clause.text):
            raise ForumError(
                f"Is {quoted(clause.text)} played, or part of the list before it? Give it a verb."
            )
        if not verb or re.search(r"then|so|\)|by", clause.separator):
            return None
        if verb in ("shoot", "duel", "prison"):
            target = _ANOTHER_AT.sub("", clause.text)
            if clause.separator in ("and", "&") and self._phrases.known(target) is not None:
                return self._phrase(verb, target)
            return None
        card = self._words.parse_card(strip_trailing_filler(clause.text))
        if card is None or (clause.aside and clause.separator == "(" and verb != "draw"):
            return None
        if verb in ("steal", "destroy") and clause.separator != "and":
            return None
        self._list = verb
        if verb in ("float", "take back"):
            kind = self._words.box.cards.get(card.card)
            is_float = kind is not None and self._kit.can_use(kind, terms.MISS)
            return self._phrases.floats(verb, clause.text) if is_float else None
        if verb in ("steal", "destroy"):
            raise ForumError(f"Is {quoted(clause.text)} taken too, or played? Give it a verb.")
        if isinstance(last, MoveText) and verb in ("heal", "answer"):
            self._list = ""
            items[-1] = replace(
                last, text=" and ".join([last.text, *map(str, self._words.held(card))])
            )
        elif isinstance(last, ResultClaim):
            items[-1] = replace(last, names=last.names + (card.card,) * len(self._words.held(card)))
        elif isinstance(last, DrawClaim | Discards | HandClaim):
            if verb == "draw" and not (last.cards or isinstance(last, DrawClaim)):
                return None
            items[-1] = replace(last, cards=last.cards + self._words.held(card))
        else:
            return None
        return []

    def parse_claim(self, body: str, mine: bool) -> list[Item] | None:
        said = _ABILITY.fullmatch(body) if self._healing else None
        if said and (not said[1] or said[1].lower() in self._healer):
            return []
        if not self._has_played and _NOTHING.fullmatch(body):
            return []
        found = self._claim_parser.read(strip_trailing_filler(body), mine)
        if isinstance(found, HandClaim):
            self._list = "hand:"
        elif isinstance(found, ResultClaim):
            self._list = "draw" if found.names and found.fate == "drew" else ""
        elif isinstance(found, DrawClaim):
            self._list = "draw" if found.cards else self._column
            if found.cards:
                self._it = CardMention(found.cards[0].card, False, len(found.cards))
        return None if found is None else [found]

    def parse_moves(self, body: str) -> list[Item] | None:
        try:
            found = self._move(body)
        except StandoffError:
            if (found := self._unseparated_moves(body.split(" "))) is None:
                raise
        self._has_played = self._has_played or bool(found)
        return found

    def _unseparated_moves(self, words: list[str]) -> list[Item] | None:
        """Moves with nothing between them: "float 2 misses shoot ann end turn"."""
        items: list[Item] = []
        while words:
            later = enumerate(map(str.lower, words[2:]), 2)
            starts = [at for at, word in later if word in verbs.VERBS or word == "done"]
            for cut in reversed([*starts[:4], len(words)]):
                with suppress(StandoffError):
                    if found := self._move(" ".join(words[:cut])):
                        break
            else:
                return None
            items += found or []
            words = words[cut:]
        return items

    def _move(self, body: str) -> list[Item] | None:
        if verbs.ENDS.fullmatch(body) or verbs.ENDS.fullmatch(body := strip_trailing_filler(body)):
            return [MoveText(END)]
        if verbs.TAKES_THE_HIT.fullmatch(body):
            return [MoveText(HIT)]
        if verbs.NO_DISCARD.fullmatch(body):
            return [Discards((), whole=True)]
        if (said := _PASSIVE.fullmatch(body)) and self._words.parse_card(said[1]):
            body = f"{said[2]} {said[1]}"
        first, _, rest = body.partition(" ")
        verb = verbs.VERBS.get(first.lower().removesuffix(LABEL_COLON), "")
        if self._step == "draft":
            return self._pick(body)
        if verb == "pass" and not rest:
            return [MoveText(PASS)]
        if said := _TAKE_BACK.fullmatch(body):
            verb, rest = "unfloat", said[1] or said[2] or ""
            if rest and not self._words.parse_card(rest) and not self._phrases.counted_misses(rest):
                return None
        elif is_a_comment(body):
            return None
        elif self._words.parse_card(body) or (not verb and self._starts_with_a_card(body)):
            verb, rest = "play", body
        said = _IT.fullmatch(rest or ("it" if verb == "equip" else ""))
        if said and not self._it and not said[1] and rest and verb in ("play", "equip", "destroy"):
            raise ForumError(f"Which card is {quoted(rest)}? Give its name.")
        if (
            said
            and self._it
            and not self._words.parse_card(rest)
            and verb not in ("end", "take", "throw")
        ):
            rest = f"{self._it.count or 'all'} {self._words.said(self._it.card)}{said[1]}"
        if not verb or (verb in verbs.EVERYDAY and not self._takes(verb, rest)):
            return None
        return self._phrase(verb, rest, whole=first.endswith(LABEL_COLON))

    def _starts_with_a_card(self, body: str) -> bool:
        rest = self._words.after_a_card_as_verb(body)
        return self._words.starts_with_a_card(body) or bool(rest and self._has_object(rest))

    def _takes(self, verb: str, rest: str) -> bool:
        if verb in ("end", "pass", "decline", "pick", "choose"):
            return False
        if verb == "use" and self._phrases.names_an_ability(rest):
            return True
        if verb == "take" and self._words.box.choices and rest.lower().startswith("a card from "):
            return True
        pronoun = re.match(r"(?i)(?:at )?(?:him|her|you|his)\b(?! (?:all|guys))", rest)
        rest = self._phrases.counted_shots(rest) if verb == "fire" else rest
        seat = re.fullmatch(r"(?i)(?:at |on )?(?:seat |player |#)?[0-9]", rest)
        aims = verb in ("fire", "blast", "challenge", "put", "lock", "throw", "send")
        is_aimed = seat or (pronoun and aims) or (verb == "fire" and rest == "back")
        return bool(self._has_object(rest) or self._words.parse_card(rest) or is_aimed)

    def _pick(self, body: str) -> list[Item] | None:
        said = re.fullmatch(
            r"(?i)(?:(pick|choose)\w*|take|want|go with|be|play(?: as)?|give me) (.+)", body
        )
        text = said[2] if said else body
        is_named = any(word in self._words.surnames for word in split_words(text)[-1:])
        if (said and said[1]) or (is_named and (said or len(text.split()) < 4)):
            return self._phrases.pick(text)
        return None

    def _phrase(self, verb: str, rest: str, whole: bool = False) -> list[Item]:
        self._phrases.target = None
        if verb == "hit" and (said := re.fullmatch(r"(?i)(.+) with (.+)", rest)):
            verb, rest = "play", f"{said[2]} on {said[1]}"
        if verb in ("float", "unfloat"):
            self._list = "float" if verb == "float" else "take back"
            return self._phrases.floats(self._list, rest)
        if self._healing and verb in verbs.DISCARDS.split() and not whole:
            verb = "heal"
        if self._step == "duel" and verb in ("shoot", "bang", "fire"):
            rest = re.sub(r"(?i)^(?:right )?back(?: at (?:you|ya))?$", "", rest)
        is_thrown = verb in ("throw", "toss") and rest.lower().startswith(("away ", "out "))
        jails = re.search(r"(?i) (?:in|into|to) (?:jail|prison)$", rest)
        if is_thrown or (verb in verbs.DISCARDS.split() and not jails):
            self._list = "discard"
            cards = self._words.cards_in(rest.partition(" ")[2] if is_thrown else rest)
            if not (cards or rest or whole):
                raise ForumError('Discard which cards? Name them, or say "discard nothing".')
            return [Discards(cards, whole or not cards)]
        if verb == "heal" or verb in verbs.ANSWERS.split():
            verb = "heal" if verb == "heal" else "answer"
            rest = re.sub(r"(?i)^(?:(?:the duel|it|back) )?with ", "", rest)
            cards = self._words.held(self._words.require_card(rest))
            card = self._words.box.cards[cards[0].card]
            if (
                verb == "heal"
                and cards == (card.held,)
                and card.is_beer
                and not self._kit.heal_cost
            ):
                return [MoveText(f"play {card.name}")]
            self._list = verb if len(cards) == 1 else ""
            return [MoveText(f"{verb} with {' and '.join(map(str, cards))}")]
        items = self._phrases.read(verb, rest)
        last = items[-1]
        assert isinstance(last, MoveText)
        if self._phrases.target is not None:
            self._list = last.text.partition(" ")[0]
            self.last_mentioned = {self._phrases.target}
        text = self._words.resolve_slot(last.text, bang_state(self.match), self.players.author)
        if said := re.match(r"steal (.+) from", text):
            self._it = self._words.parse_card(self._words.said(said[1]))
        return items
