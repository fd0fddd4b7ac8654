"""The difficulty levels that a table offers, and the bot for each."""

from standoff.bots import BOTS, find_bot
from standoff.engine.errors import SetupError
from standoff.engine.wording import unknown_name_message

DEFAULT_BOT = "heuristic"
SEARCH = "search"
LEVELS = {"easy": "careless", "normal": DEFAULT_BOT, "hard": SEARCH}


def resolve_bot(name: str) -> str:
    """The name of a built-in bot, given its level or its name. Raises for anything else."""
    bot = LEVELS.get(name, name)
    if bot.partition(":")[0] not in BOTS:
        raise SetupError(unknown_name_message("bot", name, [*LEVELS, *BOTS]))
    find_bot(bot)
    return bot


def searches(bot: str | None) -> bool:
    return bot is not None and bot.partition(":")[0] == SEARCH


def iterations_of(bot: str) -> int | None:
    _, _, count = bot.partition(":")
    return int(count) if count else None


def level_of(bot: str) -> str:
    return "hard" if searches(bot) else "normal" if bot == DEFAULT_BOT else "easy"
