from guarantees.conftest import place  # noqa: F401
