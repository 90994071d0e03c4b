"""Ways to keep some of a test's cases or examples for `--slow`, while the others run every time."""

import pytest
from hypothesis import settings


def slow(*arguments):
    """Return one case of `parametrize`, which runs only with --slow."""
    return pytest.param(*arguments, marks=pytest.mark.slow)


def slow_except(quick_cases, cases):
    """Return all the cases of a test with one parameter. Only the quick ones run every time."""
    assert all(case in cases for case in quick_cases), "a quick case is not among the cases"
    return [case if case in quick_cases else slow(case) for case in cases]


def examples(quick, slow):
    """Return a decorator that sets how many examples a property tries without --slow, and with."""
    is_slow = settings.get_current_profile_name() == "slow"
    return settings(max_examples=slow if is_slow else quick)
