"""Searches that go wrong. A worker process imports them from here."""

import os
import time

from standoff.games.shotgun.model.moves import Fire


def raises(_question, _seconds):
    raise ZeroDivisionError("a planted fault")


def cheats(_question, _seconds):
    return Fire(99)


def hangs(_question, _seconds):
    time.sleep(3600)


def dies(_question, _seconds):
    os._exit(1)


def tells_its_time(_question, seconds):
    return seconds
