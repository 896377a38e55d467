"""A proxy from the environment must not carry what is meant for this machine off it."""

import os
from urllib.request import getproxies_environment, proxy_bypass

THIS_MACHINE = ("127.0.0.1", "localhost")


def exempt_this_machine() -> None:
    """Through `no_proxy`, since that is the one switch that every client here obeys."""
    proxies = getproxies_environment()
    if proxies and (missing := [host for host in THIS_MACHINE if not proxy_bypass(host)]):
        os.environ["no_proxy"] = ",".join(filter(None, [proxies.get("no"), *missing]))
