"""Tracebacks that are safe to log."""

import traceback


def redacted_traceback(error: BaseException) -> str:
    """A traceback without the exceptions' messages, which may quote a card, a role or a token."""
    return "".join(_lines(error, set())).rstrip()


def _lines(error: BaseException, seen: set[int]) -> list[str]:
    seen.add(id(error))
    earlier = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
    inner = error.exceptions if isinstance(error, BaseExceptionGroup) else ()
    lines = []
    for cause in (earlier, *inner):
        if cause is not None and id(cause) not in seen:
            lines += [*_lines(cause, seen), "That led to:\n"]
    # The operating system's message, such as "No space left on device", holds no secret.
    reason = f": {error.strerror}" if isinstance(error, OSError) and error.strerror else ""
    return [*lines, *traceback.format_tb(error.__traceback__), f"{type(error).__name__}{reason}\n"]
