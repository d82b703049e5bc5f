"""CPU time of contenders that take turns, so that a busy machine slows them alike."""

from statistics import median
from time import process_time


def interleaved(*contenders, rounds):
    """Each contender's median seconds a call, after one call that builds any tables."""
    times = [[] for _ in contenders]
    for _ in range(rounds + 1):
        for contender, taken in zip(contenders, times, strict=True):
            start = process_time()
            contender()
            taken.append(process_time() - start)
    return [median(taken[1:]) for taken in times]
