"""Closeness: a cosine on a scale that every model shares, 0 for strangers and 1 for a request and its answer.

Models spread their cosines very differently, so each is measured once on these pairs.
"""

PAIRS = (
    ("the login page hangs after the last release", "Sign-in requests time out since we shipped version 4."),
    ("where do we keep the brand colours", "The palette is defined in theme/tokens.json."),
    ("who looks after the printers", "Office hardware is the facilities team's job."),
    ("make the nightly import faster", "The batch load takes three hours because it inserts one row at a time."),
    ("why was the meeting moved", "We put the planning call off until Thursday, since half the team is away."),
    ("how do customers get their money back", "Refunds are issued from the billing console within 14 days."),
    ("the map is blank on phones", "Tiles do not render in mobile browsers without WebGL."),
    ("shrink the photos before uploading", "Resize images to 1600 pixels wide and save them as WebP."),
    ("my tomatoes have yellow leaves", "Too much water starves the roots, and the plant turns pale."),
    ("which train gets me there before noon", "The 8:15 from the main station arrives at 11:40."),
)
