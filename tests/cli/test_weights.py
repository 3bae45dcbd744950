import os

import pytest
from program import PATIENT, ROOT, SAMPLES, scores

SAMPLE = (SAMPLES / "weights-v1-bttc.txt").read_bytes()
GAMES = {
    "bttc": ["nearest", *PATIENT],
    "voronoi": ["fan", "fan", "fan", "--days", 40, "--size", 20, "--time-bank", 10_000],
}


def command(game, weights=None):
    bot = "grandmaster:budget=1" + (f",weights={weights}" if weights else "")
    return ["play", game, bot, *GAMES[game], "--seed", 1]


def scores_with(landgrab, game, weights):
    (landgrab.folder / "net.txt").write_bytes(weights)
    return scores(landgrab.json(*command(game, "net.txt")))


@pytest.mark.parametrize("game", GAMES)
def test_the_grandmaster_plays_by_the_weights_that_it_is_given(landgrab, game):
    weights = (ROOT / f"src/bots/{game}/grandmaster/{game}_weights.txt").read_bytes()
    built_in = scores(landgrab.json(*command(game)))
    assert scores_with(landgrab, game, weights) == built_in
    header, largest, *neurons = weights.splitlines()
    damaged = b"\n".join([header, largest, *reversed(neurons[:64]), *neurons[64:]])
    assert scores_with(landgrab, game, damaged)[0] < built_in[0]


@pytest.mark.parametrize(
    "saved",
    [
        SAMPLE.replace(b"\n", b"\r\n"),
        b"\xef\xbb\xbf" + SAMPLE.rstrip(),
        b"\n" + SAMPLE.replace(b"\n", b" \n\n"),
        SAMPLE.replace(b"landgrab-weights 1 bttc", b"Landgrab-Weights 1 BTTC"),
    ],
    ids=["crlf", "bom", "blank lines", "case"],
)
def test_the_sample_plays_the_same_however_it_is_saved(landgrab, saved):
    ours, theirs = scores_with(landgrab, "bttc", SAMPLE)
    assert ours > theirs
    assert scores_with(landgrab, "bttc", saved) == [ours, theirs]


BAD_FILES = {
    'does not start with "landgrab-weights 1 bttc"': b"secret words here",
    "has version 2": SAMPLE.replace(b"weights 1", b"weights 2"),
    "is for 'voronoi', not for bttc": SAMPLE.replace(b"bttc", b"voronoi", 1),
    "largest weight must be from 1 to 45": SAMPLE.replace(b"\n9\n", b"\n46\n"),
    "neuron 1 is missing or damaged": SAMPLE.replace(b"4GIQ", b"}}IQ", 1),
    "neuron 272 is missing or damaged": SAMPLE[:-20],
    "text follows the 272 neurons": SAMPLE * 2,
    "over 1 MiB": SAMPLE * 30,
}


@pytest.mark.parametrize("cause", BAD_FILES)
def test_a_bad_file_is_refused(landgrab, cause):
    (landgrab.folder / "net.txt").write_bytes(BAD_FILES[cause])
    message = landgrab.refusal(*command("bttc", "net.txt"))
    assert "'net.txt'" in message
    assert cause in message
    assert "secret" not in message


@pytest.mark.parametrize("path", ["missing", ".", "pipe"])
def test_only_a_plain_file_is_read(landgrab, path):
    os.mkfifo(landgrab.folder / "pipe")
    assert "cannot read it" in landgrab.refusal(*command("bttc", path))


def test_a_run_does_not_resume_with_changed_weights(landgrab):
    bot = "grandmaster:budget=1,weights=net.txt"
    run = ["tournament", "bttc", bot, "nearest", *PATIENT, "--out", "run.db", "--games"]
    (landgrab.folder / "net.txt").write_bytes(SAMPLE)
    landgrab(*run, 2)
    (landgrab.folder / "net.txt").write_bytes(SAMPLE.replace(b"3575 ", b"3576 ", 1))
    assert "net.txt" in landgrab.refusal(*run, 4)
