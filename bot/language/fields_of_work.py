"""What the usual job titles and fields stand for. Memory cannot tell by itself that alt text is accessibility."""

import re

from bot.language.words import content_words

_WORK_IN = {
    r"qa|quality(?: assurance)?|sdet|test(?:s|er|ing)?": "testing, regression suite, flaky specs, release candidate",
    r"design(?:er)?|ux|ui|ui/ux|product design(?:er)?": "design, mockups, wireframes, Figma, user interviews",
    r"accessibility|a11y": "screen readers, keyboard navigation, colour contrast, alt text, ARIA, WCAG",
    r"dba|db|databases?(?: admin\w*)?": "database, SQL queries, table indexes, schema migrations, Postgres, MySQL",
    r"sre|devops|infra(?:structure)?|ops|site reliability": "servers, deploys, monitoring, Kubernetes, Terraform, DNS",
    r"on[ -]?call|incidents?(?: manager| response)?": "pager, incident response, outages, postmortems",
    r"(?:app|info)?sec(?:urity)?": "vulnerabilities, leaked keys or credentials, pen tests, XSS, CVEs, compliance",
    r"auth(?:entication)?|identity": "login, passwords, SSO, OAuth, two-factor codes",
    r"billing|payments?": "invoices, refunds, charges, subscriptions, Stripe, VAT",
    r"network(?:ing|s)?": "DNS, VPN, firewalls, BGP, load balancers",
    r"(?:data |product |business )?(?:analyst|analytics)|bi": "metrics, usage figures, dashboards, funnels",
    r"data scien\w+|ml|machine learning": "training a model, predictions, classifiers",
    r"front[ -]?end": "web pages, CSS, React, browser bugs, page layout",
    r"back[ -]?end": "APIs, endpoints, server code",
    r"mobile(?: apps?)?": "iOS, Android, phone apps, app store, push notifications",
    r"ios|iphone": "iOS, iPhone, iPad, Swift, Xcode, App Store",
    r"android": "Android, Kotlin, Gradle, Play Store",
    r"gdpr|privacy|data protection": "personal data, erasure requests, consent, privacy notices",
    r"locali[sz]ation|internationali[sz]ation|i18n|l10n|translations?": "translating, languages, locales",
    r"perf(?:ormance)?": "slow pages, latency, profiling, speed up",
    r"(?:tech(?:nical)? )?writer|docs|documentation": "documentation, docs, user guides, README, release notes",
    r"(?:customer )?(?:support|success)": "helpdesk, customer complaints, support tickets",
    r"hiring|recruit\w+": "interviewing candidates, job adverts, CVs",
    r"legal|counsel|lawyer": "contracts, terms and conditions, licences",
    r"marketing|marketer": "campaigns, newsletters, blog posts, press releases",
}
_SPELT_OUT = ": "


def spelt_out(area: str) -> str:
    """The area, followed by the work that it stands for if that is known."""
    work = _work_in(area)
    return f"{area}{_SPELT_OUT}{work}" if work else area


def as_written(text: str) -> str:
    """The area that `spelt_out` was given."""
    return text.partition(_SPELT_OUT)[0]


def names_area(text: str, area: str) -> bool:
    """Whether the text uses most of the area's words."""
    words = set(content_words(area))
    return 2 * len(words & set(content_words(text))) > len(words)


def names_work_in(text: str, area: str) -> bool:
    """Whether the text names one of the kinds of work that the area stands for."""
    return any(names_area(text, kind) for kind in re.split(", | or ", _work_in(area)))


def _work_in(area: str) -> str:
    return next((work for field, work in _WORK_IN.items() if re.fullmatch(field, area, re.I)), "")
