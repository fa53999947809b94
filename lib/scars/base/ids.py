"""Ids. Most are derived from their source, so that any job can run twice."""

from __future__ import annotations

import os
import time
import zlib

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scars.base.records import Action

# Crockford's alphabet: no letters that read as digits.
ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
DEFAULT_SESSION = "default"
KEY_CHARS = 20_000


def _bytes(parts: tuple[object, ...]) -> bytes:
    return "\0".join(map(str, parts)).encode("utf-8", "surrogatepass")


def new_id() -> str:
    """For an event with no source. It starts with the time, which orders events that share a `ts`."""
    return f"{time.time_ns() >> 8:014x}{os.urandom(4).hex()}"


def derive_id(*parts: object) -> str:
    import hashlib  # 3 ms that most hook calls do not need

    return hashlib.blake2b(_bytes(parts), digest_size=10).hexdigest()


def fingerprint(*parts: object) -> str:
    """Enough to tell a session's commands or passages apart, and too little to give their text away."""
    return f"{zlib.crc32(_bytes(parts)):08x}"


def call_key(action: Action) -> str:
    """Tells a retry from a different call."""
    return fingerprint(action.get("target") or " ".join(action.get("text", "")[:KEY_CHARS].split()))


def lesson_id(day: str, entropy: bytes, prefix: str = "LRN") -> str:
    suffix = "".join(ALPHABET[byte % 32] for byte in entropy[:4])
    return f"{prefix}-{day[:10].replace('-', '')}-{suffix}"
