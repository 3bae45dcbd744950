"""The exported files are compiled as CodinGame compiles them: by g++ 11, without -O."""

import shutil
import subprocess

import pytest
from program import PATIENT, ROOT, SAMPLES

needs_compiler = pytest.mark.skipif(not shutil.which("g++-11"), reason="g++-11 is not installed")

ROLLOUT_BOT = """
#include "bttc.hpp"
#include <iostream>

int main() {
  using namespace landgrab::bttc;
  for (State state; read_round(std::cin, state);) {
    Rollout rollout(state, 1);
    rollout.play(1);
    const landgrab::Cell step = rollout.state().players[0].pawn;
    std::cout << step.x << ' ' << step.y << std::endl;
  }
}
"""


def compile_in(folder, *arguments):
    subprocess.run(["g++-11", "-Wall", "-Wextra", "-Werror", *arguments], cwd=folder, check=True)


def test_the_bot_fits_codingames_limit(landgrab, tmp_path):
    landgrab("export", "bttc", "grandmaster", "-o", "bot.cpp")
    source = (tmp_path / "bot.cpp").read_text()
    assert source == landgrab("export", "bttc", "grandmaster")
    assert len(source) <= 100_000
    assert '#include "' not in source
    assert (ROOT / "src/bots/bttc/grandmaster/bttc_weights.txt").read_text() in source


def test_other_weights_are_exported_if_they_fit(landgrab, tmp_path):
    sample = (SAMPLES / "weights-v1-bttc.txt").read_text()
    (tmp_path / "net.txt").write_text("\ufeff\n" + sample, newline="\r\n")
    source = landgrab("export", "bttc", "grandmaster:weights=net.txt")
    assert f'R"({sample})"' in source
    assert source.count("landgrab-weights") == 1

    fine = (ROOT / "src/bots/voronoi/grandmaster/voronoi_weights.txt").read_text()
    (tmp_path / "net.txt").write_text(fine.replace("voronoi", "bttc", 1))
    assert "--largest 9" in landgrab.refusal("export", "bttc", "grandmaster:weights=net.txt")
    assert "only weights" in landgrab.refusal("export", "bttc", "grandmaster:budget=5")


@needs_compiler
@pytest.mark.unsanitized
def test_the_bot_compiles_and_wins_a_game(landgrab, tmp_path):
    landgrab("export", "bttc", "grandmaster", "-o", "bot.cpp")
    compile_in(tmp_path, "-std=c++20", "-fsyntax-only", "bot.cpp")
    compile_in(tmp_path, "-std=c++17", "-DSTOP_MS=4", "bot.cpp", "-o", "bot")
    rivals = ["nearest", "random:back=0.05", "nearest"]
    bot = landgrab.json("play", "bttc", "./bot", *rivals, "--seed", 1, *PATIENT)["players"][0]
    assert (bot["status"], bot["rank"]) == ("ok", 1)


@needs_compiler
@pytest.mark.unsanitized
def test_the_model_serves_a_bot_of_two_files(landgrab, tmp_path):
    landgrab("export", "bttc", "--model", "-o", "bttc.hpp")
    (tmp_path / "main.cpp").write_text(ROLLOUT_BOT)
    (tmp_path / "other.cpp").write_text('#include "bttc.hpp"\n')
    compile_in(tmp_path, "-std=c++20", "-fsyntax-only", "main.cpp")
    compile_in(tmp_path, "-std=c++17", "main.cpp", "other.cpp", "-o", "bot")
    bot = landgrab.json("play", "bttc", "./bot", "random", "--seed", 1, *PATIENT)["players"][0]
    assert (bot["status"], bot["rank"]) == ("ok", 1)


@pytest.mark.parametrize(
    "arguments",
    [
        ["bttc"],
        ["bttc", "champion"],
        ["bttc", "model"],
        ["bttc", "grandmaster", "--model"],
        ["voronoi", "--model"],
    ],
)
def test_a_refusal_lists_what_can_be_exported(landgrab, tmp_path, arguments):
    assert "'bttc grandmaster', 'bttc --model'" in landgrab.refusal("export", *arguments, "-o", "x")
    assert not (tmp_path / "x").exists()


def test_an_export_replaces_only_an_earlier_export(landgrab, tmp_path):
    (tmp_path / "mine.cpp").write_text("int main() {}")
    assert "not overwritten" in landgrab.refusal("export", "bttc", "grandmaster", "-o", "mine.cpp")
    assert (tmp_path / "mine.cpp").read_text() == "int main() {}"
    for _ in range(2):
        landgrab("export", "bttc", "grandmaster", "-o", "bot.cpp")
