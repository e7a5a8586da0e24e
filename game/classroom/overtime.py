"""The words for a program that takes too long. The harness, which must start quickly, uses them too."""


def out_of_time(seconds: float) -> str:
    return f"still running after the time limit of {seconds:g} s: an endless loop?"


def out_of_patience(seconds: float) -> str:
    return f"still running after {seconds:g} s, most of them spent waiting: does it sleep, or wait for input?"
