"""The optional neural model: fetching, converting, running, and turning its tokens into words."""

import os

# Both libraries report to their makers by default, and read these only as they are imported.
os.environ["ORT_DISABLE_TELEMETRY"] = os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
