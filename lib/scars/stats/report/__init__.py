"""The report: events → facts (`fold`) → figures (`trends`, `lessons`) → one HTML page (`page`)."""
