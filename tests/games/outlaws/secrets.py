"""What is secret in outlaws. `standoff.testing.Secrets` says what each name here is for."""

from collections import Counter

from standoff.games.outlaws.model import data, events
from standoff.games.outlaws.model.box import box_of
from standoff.games.outlaws.rules.money import MoveMoney

# Free Rewards of the kinds that show cards, so that Mirrors and Sleeve Cards meet.
MIXES = [
    {"reward_price": 0, "rewards.mirror": 25, "rewards.sleeve_card": 25},
    {"early_rewards": True, "late_end": True, "overtime": 10},
    {"pack": "example", "reward_price": 0},
]
SHARED = ("box",)


def is_sealed(match):
    return isinstance(match.state.question(), MoveMoney)


def _shuffled(rng, items):
    items = list(items)
    return rng.sample(items, len(items))


def disguise(game, viewer, rng):
    others = {seat: gang for seat, gang in enumerate(game.gangs) if seat != viewer}
    for seat, gang in others.items():
        shown = Counter(outlaw.card for outlaw in gang.outlaws if outlaw.revealed)
        cards = _shuffled(rng, (Counter(game.box.gangs[seat]) - shown).elements())
        for outlaw in gang.outlaws:
            if not outlaw.revealed:
                outlaw.card = cards.pop()
        if gang.plan is not None:
            plan, spare = [0, 0, 0], gang.money() - data.STAKE
            plan[rng.choice(gang.living())] = moved = rng.randint(0, spare)
            plan[gang.marker] += gang.money() - moved
            gang.plan = tuple(plan)

    holders = [o for gang in others.values() for o in gang.outlaws if o.face == data.DOWN]
    deck = [reward for reward in game.reward_deck() if reward in game.box.keepable]
    rewards = _shuffled(rng, deck + [outlaw.reward for outlaw in holders])
    for outlaw in holders:
        outlaw.reward = rewards.pop()

    mirrored = None if viewer is None else game.gangs[viewer].mirror
    unseen = [g for seat, g in others.items() if g.status != data.SHOWN and seat != mirrored]
    cards = _shuffled(rng, game.poker_deck() + [card for gang in unseen for card in gang.hand])
    for gang in unseen:
        gang.hand = tuple(cards.pop() for _ in gang.hand)


def reveals(event, viewer, rules):
    match event:
        case events.Showed() | events.RewardShown() | events.MoneyMoved() | events.Revealed():
            return True
        case events.DealerRolled():
            return True  # the dice are public, and no view keeps them
        case events.Bought(seat=seat):
            return seat == viewer
        case events.RewardPlayed(reward=reward):
            return reward not in box_of(rules).keepable  # it comes straight from the deck
        case events.FlopChanged():
            return True
        case events.Seen():
            # Who may hear it is pinned down in test_rewards.py.
            return viewer is not None
    return False
