import subprocess
from pathlib import Path

import pytest
from hosting import Site

HERE = Path(__file__).parent


@pytest.mark.skipif(
    not (HERE.parents[1] / "viewer/node_modules/playwright-core").exists(),
    reason="needs Playwright, which scripts/check-python installs",
)
def test_a_teams_main_jobs(tmp_path):
    with Site(tmp_path, "ana,Ana,g1\nal,Al,g1\n") as site:
        site.league("add", "baseline", "nearest", "--reference")
        site.league("deadline", "final", "2099-01-01T00:00Z")
        links = site.start("--jobs=1").links()
        words = ["node", HERE / "browser.mjs", links["ana"], links["al"], tmp_path]
        subprocess.run(words, check=True)
