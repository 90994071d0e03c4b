from fractions import Fraction
from hashlib import blake2b

import pytest

from pong.match.dice import Dice, plain_seed

# The well-known first outputs of SplitMix64, from a state of 0.
OUTPUTS = [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4, 0x06C45D188009454F]


def dice_at_zero():
    dice = Dice(0, "")
    dice.state = 0
    return dice


def digest(text):
    return int(blake2b(text, digest_size=8).hexdigest(), 16)


def test_the_dice_are_splitmix64():
    dice = dice_at_zero()
    assert [dice.bits() for _ in OUTPUTS] == OUTPUTS


def test_a_stream_starts_from_its_purpose_and_its_seed():
    assert Dice(255, "serves").state == digest(b"serves ff")


def test_a_uniform_number_is_the_top_53_bits():
    share = (OUTPUTS[0] >> 11) / 2**53
    assert dice_at_zero().uniform() == share
    assert dice_at_zero().uniform(2, 6) == 2 + 4 * share


def test_a_normal_number_is_twelve_uniform_ones_less_six():
    dice = dice_at_zero()
    assert dice_at_zero().normal() == pytest.approx(sum(dice.uniform() for _ in range(12)) - 6)


def test_a_choice_is_by_the_remainder():
    assert dice_at_zero().choice("0123456789ABCDEF") == "F"


def test_any_seed_becomes_a_whole_number():
    assert [plain_seed(seed) for seed in (7, 7.0, Fraction(7))] == [7, 7, 7]
    assert plain_seed(Fraction(1, 2)) == digest(b"0.5")
    assert plain_seed("hello") == digest(b"'hello'")


def test_with_no_seed_there_is_a_new_one_of_32_bits():
    seeds = [plain_seed(None) for _ in range(64)]
    assert len(set(seeds)) > 1
    assert max(seeds).bit_length() == 32
