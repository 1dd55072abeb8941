"""Times several contenders in turn, so that a drift in the machine's speed reaches them all."""

import math
import time
from collections.abc import Callable, Collection, Mapping

# Runs a contender that many times, and returns the seconds that all of them took.
Timer = Callable[[int], float]

BATCH_SECONDS = 0.004
MOST_ROUNDS = 15
LEAST_ROUNDS = 3
HOPELESS_FACTOR = 3


def python_timer(call: Callable[[], object]) -> Timer:
    def timer(repeats: int) -> float:
        start = time.perf_counter()
        for _ in range(repeats):
            call()
        return time.perf_counter() - start

    return timer


def least_times(
    timers: Mapping[str, Timer], peers: Collection[str], budget: float, pause: float = 0
) -> dict[str, float]:
    """Each contender's least time for one call. All of them have already run once.

    A peer that is far behind the best one drops out, since its time decides nothing. `pause` lets
    the previous contender's threads stop spinning.
    """
    least = dict.fromkeys(timers, math.inf)
    spent = 0.0
    for finished in range(MOST_ROUNDS):
        if finished >= LEAST_ROUNDS and spent > budget:
            break
        best_peer = min((least[name] for name in peers), default=math.inf)
        for name, timer in timers.items():
            # A short first sample may be mostly cache misses, so it does not condemn a peer.
            settled = finished >= 2 or least[name] > BATCH_SECONDS
            if name in peers and settled and least[name] > HOPELESS_FACTOR * best_peer:
                continue
            time.sleep(pause)
            repeats = max(1, int(BATCH_SECONDS / least[name]))
            if least[name] < BATCH_SECONDS:
                spent += timer(1)  # refills the caches and wakes the threads
            seconds = timer(repeats)
            spent += seconds + pause
            least[name] = min(least[name], seconds / repeats)
    return least
