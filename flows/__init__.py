"""Prefect flows and tasks, and the `fsc` command."""

import os

# Set before Prefect is imported, and only where the user has not chosen.
for _name, _value in {
    "DO_NOT_TRACK": "1",
    "PREFECT_SERVER_ANALYTICS_ENABLED": "false",
    "PREFECT_CLOUD_ENABLE_ORCHESTRATION_TELEMETRY": "false",
}.items():
    os.environ.setdefault(_name, _value)

# Prefect's clients would ask a proxy for a server on this machine, which no proxy can reach.
if any(_name.lower() in ("http_proxy", "https_proxy", "all_proxy") for _name in os.environ):
    _direct = os.environ.get("no_proxy") or os.environ.get("NO_PROXY") or ""
    if _direct != "*":
        _hosts = dict.fromkeys([*filter(None, _direct.split(",")), "127.0.0.1", "localhost"])
        os.environ.update(dict.fromkeys(("no_proxy", "NO_PROXY"), ",".join(_hosts)))
