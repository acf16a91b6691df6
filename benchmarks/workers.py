"""Four workers against one, on slow mock seats, with each worker's concurrency as the limit.

python -m benchmarks.workers [CASES [SECONDS A CALL]]
"""

import sys
import time

from benchmarks.installation import installation
from tests.support.hearings import honest, over_http
from tests.support.model_server import ModelServer
from tests.support.workers import Workers, bench_at, drained, faults, queue_case, until

CONCURRENCY = 4


def seconds_with(count, cases, server):
    with installation("postgres") as (court, _), Workers(court.settings.home) as workers:
        settings = court.settings.home / "tribunal.toml"
        settings.write_text("[providers.local]\nmax_concurrent = 1000\n")
        bench, ids = bench_at(court, server), [f"case-{n}" for n in range(cases)]
        workers.start("--concurrency", CONCURRENCY, count=count)
        start = time.perf_counter()
        for case_id in ids:
            queue_case(court, case_id, bench)
        until(lambda: drained(court), 86_400, every=0.1)
        seconds = time.perf_counter() - start
        if found := faults(court, ids):
            sys.exit("\n".join(found))
    print(f"{count} at work: {cases} cases in {seconds:.1f} s", flush=True)
    return seconds


def main(cases="64", latency="1"):
    with ModelServer(over_http(honest), latency=float(latency)) as server:
        one, four = (seconds_with(count, int(cases), server) for count in (1, 4))
    print(f"Four workers reach {one / four:.2f} times one (the target is 3.5)")


if __name__ == "__main__":
    main(*sys.argv[1:])
