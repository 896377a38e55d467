"""The fixed sentences on which every Hindsight server's similarity scores are measured."""

from typing import NamedTuple


class Subject(NamedTuple):
    """A task, the same task in other words, and other work in its area. Two subjects are unrelated."""

    task: str
    reworded: str
    related: str


SUBJECTS = (
    Subject(
        "speed up the slow database queries",
        "make the SQL queries run faster",
        "add an index to the orders table",
    ),
    Subject(
        "fix the password reset email",
        "repair the mail that resets a forgotten password",
        "add two-factor login for user accounts",
    ),
    Subject(
        "design the new company logo", "draw a fresh logo for the brand", "pick brand colours and a typeface"
    ),
    Subject(
        "Interview candidates for the sales role",
        "Hold job interviews with sales applicants",
        "Write a job posting for the recruiter",
    ),
    Subject(
        "refund duplicate credit card charges",
        "pay back customers whose cards were charged twice",
        "handle failed payments at checkout",
    ),
    Subject(
        "translate the manual into Japanese",
        "Japanese translation of the user guide",
        "localise the help pages for Korea",
    ),
    Subject(
        "Android app crashes on startup",
        "Fix the launch crash on Android phones",
        "Submit the mobile app to the Play Store",
    ),
    Subject(
        "retrain the image classifier",
        "train the photo classification model again",
        "label more pictures for the training set",
    ),
    Subject(
        "waiting for legal to approve the vendor contract",
        "the supplier agreement still needs the lawyers' approval",
        "negotiate terms with a new supplier",
    ),
    Subject(
        "renew the expiring TLS certificates",
        "replace the SSL certs before they expire",
        "force HTTPS on the load balancer",
    ),
    Subject(
        "Prepare the quarterly budget forecast",
        "Estimate next quarter's spending for the budget",
        "Send the annual revenue report to finance",
    ),
    Subject(
        "stabilise the flaky integration tests",
        "stop integration tests from failing at random",
        "raise unit test coverage in CI",
    ),
)
