"""Spoiling the caches."""

import os


def overwrite(place, change, unseen=False, pattern="*"):
    """`unseen` keeps the file's time, as a failing disk does."""
    paths = list(place.root.glob(f"memory/.cache/{pattern}.sqlite"))
    assert paths
    for path in paths:
        before = path.stat()
        path.write_bytes(change(path.read_bytes()))
        if unseen:
            os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
