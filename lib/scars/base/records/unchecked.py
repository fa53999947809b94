"""What has no shape of ours."""

from typing import Any

# A host's payload, a transcript's row, front matter: JSON from outside, until it has been checked.
Record = dict[str, Any]
