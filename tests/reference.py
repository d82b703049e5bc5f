"""Reference material that is not ours to ship: recorded hands and Discord's API schema."""

import os
from pathlib import Path

import pytest

REFERENCE = Path(os.environ.get("OMAHA_REFERENCE", "reference"))

needs_reference = pytest.mark.skipif(
    not REFERENCE.is_dir(), reason="OMAHA_REFERENCE names no folder of reference material"
)
