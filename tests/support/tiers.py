"""Chooses which parameters of a test run in the quick tier."""

import pytest


def slow_except(values, *quick):
    return [one if one in quick else pytest.param(one, marks=pytest.mark.slow) for one in values]
