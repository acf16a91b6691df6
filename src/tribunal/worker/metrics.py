"""What this process's worker has done, for Prometheus."""

from prometheus_client import Counter, Gauge, Histogram

IN_HAND = Gauge("tribunal_errands_in_hand", "Errands that this process is carrying out.")
ENDED = Counter("tribunal_errands", "Errands that this process has ended.", ["kind", "result"])
SECONDS = Histogram(
    "tribunal_errand_seconds",
    "How long an errand took once it was taken.",
    ["kind"],
    buckets=(0.1, 0.3, 1, 3, 10, 30, 100, 300, 1000),
)
