"""Spoiling the caches."""


def overwrite(place, change, pattern="*"):
    paths = list(place.root.glob(f"memory/.cache/{pattern}.sqlite"))
    assert paths
    for path in paths:
        path.write_bytes(change(path.read_bytes()))
