"""Which lessons an action calls for: lesson → profile, action → situations, the two → evidence → score."""
