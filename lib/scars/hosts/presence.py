"""Which hosts are on this machine."""

from __future__ import annotations

from typing import TypedDict

from scars import hosts


class Provider(TypedDict):
    provider: str
    available: bool
    chosen: bool


def present_hosts() -> list[str]:
    """The agents that this user has run."""
    return [name for name in hosts.AGENTS if hosts.about(name).is_present()]


def providers(order: list[str]) -> list[Provider]:
    """With no order given, all hosts in that of the registry."""
    order = order or list(hosts.NAMES)
    found = [name for name in order if name in hosts.NAMES and hosts.about(name).is_present()]
    return [{"provider": name, "available": name in found, "chosen": name in found[:1]} for name in order]
