"""No output replaces a file of another kind."""

import gzip
import os
import shutil

import pytest
from program import SAMPLES, read_lines

PLAY = ["play", "bttc", "idle", "idle", "--replay"]
REPLAY = SAMPLES / "replay-v1-bttc.jsonl.gz"


@pytest.mark.parametrize(
    ("content", "kind"),
    [
        ((SAMPLES / "tournament-v1.db").read_bytes(), "a database"),
        ((SAMPLES / "position-v1-voronoi.json").read_bytes(), "a position"),
        (b"\xef\xbb\xbf<!DOCTYPE html>", "a web page"),
        (b"my notes\n", "a text file"),
        (gzip.compress(b"a backup"), "a file of another kind"),
        (b"\x7fELF\0\0", "a file of another kind"),
    ],
    ids=["database", "position", "page", "text", "gzip", "program"],
)
def test_a_replay_replaces_no_other_kind_of_file(landgrab, content, kind):
    (landgrab.folder / "kept").write_bytes(content)
    assert f"is {kind}, and is not overwritten" in landgrab.refusal(*PLAY, "kept")
    assert (landgrab.folder / "kept").read_bytes() == content


@pytest.mark.parametrize(
    "content",
    [b"", REPLAY.read_bytes(), REPLAY.read_bytes()[:600], gzip.decompress(REPLAY.read_bytes())],
    ids=["empty", "whole", "cut short", "plain"],
)
def test_a_replay_replaces_a_replay(landgrab, content):
    (landgrab.folder / "old").write_bytes(content)
    landgrab(*PLAY, "old")
    assert read_lines(landgrab.folder / "old")[0]["players"] == ["idle", "idle"]


def test_a_file_is_known_by_its_content_before_its_name(landgrab):
    shutil.copy(SAMPLES / "tournament-v1.db", landgrab.folder / "run.html")
    assert "is a database" in landgrab.refusal("view", REPLAY, "-o", "run.html")


def test_a_replaced_file_keeps_its_mode_and_a_leftover_does_not_block_it(landgrab):
    landgrab("play", "bttc", "idle", "idle", "--replay", "game")
    page = landgrab.folder / "game.html"
    page.touch(0o600)

    def leave_part_file():
        (landgrab.folder / f".landgrab-{os.getpid()}.part").touch()

    landgrab("view", "game", "-o", page, preexec_fn=leave_part_file)
    assert (page.stat().st_mode & 0o777, page.stat().st_size > 0) == (0o600, True)
