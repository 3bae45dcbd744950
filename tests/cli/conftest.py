import os
from pathlib import Path

import pytest
from program import ROOT, Program


@pytest.fixture
def landgrab(tmp_path):
    """The built program, run in an empty folder."""
    return Program(Path(os.environ.get("LANDGRAB", ROOT / "build/landgrab")).resolve(), tmp_path)
