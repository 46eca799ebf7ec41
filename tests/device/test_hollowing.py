import pytest

from kabal.browser.hollowing import hollowed

SOURCE = b'''
@kernel
def doubled(number):
    return 2 * number

@kernel
def shared(number):
    return doubled(number) + 1

@kernel
def compiled_only(number):
    """Two lines."""
    return shared(number)

@entry
def advance(number):
    return compiled_only(number)

def driver(number):
    return shared(number) if number else advance(number)
'''


def test_only_the_kernels_that_a_driver_calls_keep_their_bodies():
    sources = hollowed({"kabal/solver/a.py": SOURCE, "kabal/app/a.py": SOURCE})
    module = {"kernel": lambda function: function, "entry": lambda function: function}
    exec(sources["kabal/solver/a.py"], module)  # noqa: S102

    assert module["driver"](3) == 7
    assert module["driver"].__code__.co_firstlineno == 19
    for name in ("compiled_only", "advance"):
        with pytest.raises(NotImplementedError):
            module[name](3)
    assert sources["kabal/app/a.py"] == SOURCE
