"""Times several contenders in turn, so that a drift in the machine's speed reaches them all."""

import math
import time
from collections.abc import Callable, Collection, Mapping

# Runs a contender that many times, and returns the seconds that all of them took.
Timer = Callable[[int], float]

SAMPLE_SECONDS = 0.001
TURN_SECONDS = 0.015  # a large layer takes many calls to settle in the last-level cache
MOST_ROUNDS = 12
LEAST_ROUNDS = 3
HOPELESS_FACTOR = 3
COSTLY_SECONDS = 0.08


def python_timer(call: Callable[[], object]) -> Timer:
    def timer(repeats: int) -> float:
        start = time.perf_counter()
        for _ in range(repeats):
            call()
        return time.perf_counter() - start

    return timer


def least_times(
    timers: Mapping[str, Timer],
    peers: Collection[str],
    budget: float,
    pause: float = 0,
    most_each: float = math.inf,
) -> dict[str, float]:
    """Each contender's least time for one call. All of them have already run once.

    A slow peer that is far behind the best one drops out, since its time decides nothing. `pause`
    lets the previous contender's threads stop spinning. Any contender drops out once its calls have
    taken `most_each` seconds.
    """
    least = dict.fromkeys(timers, math.inf)
    spent = 0.0
    for finished in range(MOST_ROUNDS):
        if finished >= LEAST_ROUNDS and spent > budget:
            break
        best_peer = min((least[name] for name in peers), default=math.inf)
        for name, timer in timers.items():
            costly = least[name] * finished > COSTLY_SECONDS and least[name] > TURN_SECONDS
            if name in peers and costly and least[name] > HOPELESS_FACTOR * best_peer:
                continue
            if least[name] * finished > most_each:
                continue
            time.sleep(pause)
            turn = 0.0
            while turn < TURN_SECONDS:
                repeats = max(1, int(SAMPLE_SECONDS / least[name]))
                seconds = timer(repeats)
                turn += seconds
                least[name] = min(least[name], seconds / repeats)
            spent += pause + turn
    return least
