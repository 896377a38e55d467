"""Keeps requests to this machine away from any proxy that the environment names."""

import os
from urllib.request import getproxies_environment, proxy_bypass

THIS_MACHINE = ("127.0.0.1", "localhost")


def exempt_this_machine() -> None:
    """Adds this machine to `no_proxy`, which is the one switch that every client here obeys."""
    proxies = getproxies_environment()
    if proxies and (missing := [host for host in THIS_MACHINE if not proxy_bypass(host)]):
        os.environ["no_proxy"] = ",".join(filter(None, [proxies.get("no"), *missing]))
