import os
import signal
from pathlib import Path

import pytest
from program import ROOT, Program

LEAKS = Path(__file__).with_name("leaks.supp")
os.environ.setdefault("LSAN_OPTIONS", f"suppressions='{LEAKS}':print_suppressions=0")
# A shell starts background jobs with Ctrl-C ignored, and landgrab would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def landgrab(tmp_path):
    """The built program, run in an empty folder."""
    return Program(Path(os.environ.get("LANDGRAB", ROOT / "build/landgrab")).resolve(), tmp_path)
