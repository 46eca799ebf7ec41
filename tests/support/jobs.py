"""Jobs for the tests of the workers, which must be able to import them."""

import os
import time


def process_id(_cancelled):
    yield os.getpid()


def until_cancelled(cancelled):
    yield "begun"
    while not cancelled():
        time.sleep(0.005)


def dying(_cancelled):
    os._exit(1)


def dying_once(marker, _cancelled):
    if not marker.exists():
        marker.touch()
        os._exit(1)
    yield "survived"
