"""These tests run against an installed package: see scripts/check-python."""

import json
import subprocess
from pathlib import Path

import pytest

from landgrab import _program


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))


@pytest.fixture
def root():
    return Path(__file__).resolve().parents[2]


@pytest.fixture
def command():
    """Runs the program that came with the package, and returns each line of JSON it prints."""

    def run(*words, lines=()):
        given = "".join(json.dumps(line) + "\n" for line in lines)
        printed = subprocess.check_output(
            [_program.path(), *map(str, words)], input=given, text=True
        )
        return [json.loads(line) for line in printed.splitlines()]

    return run
