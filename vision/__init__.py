"""Pixels to dice. Knows no game, player or page."""

import os

# ONNX Runtime reads this as it is imported. Without it, it keeps a device id and a queue of events in the home folder.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
