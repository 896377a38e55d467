"""What the bot counts and times. A label is a name of ours: never a person, a channel or anyone's words."""

from prometheus_client import Counter, Gauge, Histogram

# Slack waits three seconds for an acknowledgement.
ACK_BUCKETS = (0.005, 0.01, 0.025, 0.05, 0.15, 0.5, 1, 3)
DELIVERY_BUCKETS = (0.1, 0.25, 0.5, 1, 2, 5, 15, 60, 300)

ACK_SECONDS = Histogram(
    "standup_pm_ack_seconds", "From a payload's arrival to its acknowledgement", buckets=ACK_BUCKETS
)
DELIVERY_SECONDS = Histogram(
    "standup_pm_delivery_seconds",
    "From the inbox to the end of the job",
    ["kind"],
    buckets=DELIVERY_BUCKETS,
)
JOBS = Gauge("standup_pm_jobs", "Jobs that wait or run", ["queue"])
MEMORY_BACKLOG = Gauge("standup_pm_memory_backlog", "Records that Hindsight has yet to store or remove")
READING_BACKLOG = Gauge("standup_pm_reading_backlog", "Messages that the model has yet to read")
FAILING_CHORES = Gauge("standup_pm_failing_chores", "Chores whose last try failed")
UP = Gauge("standup_pm_up", "Whether a service answers", ["service"])
MODEL_TOKENS = Counter("standup_pm_model_tokens", "Tokens used, as the provider counts them", ["model"])
MODEL_CALLS = Counter(
    "standup_pm_model_calls", "Calls that were ok, failed or rejected", ["model", "outcome"]
)
MODEL_FALLBACKS = Counter(
    "standup_pm_model_fallbacks", "Answers left to the second model, or to plain words", ["to"]
)
PROBLEMS = Counter("standup_pm_problems", "The bot's own warnings and errors", ["level", "event"])
