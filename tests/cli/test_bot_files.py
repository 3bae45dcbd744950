"""Bots that are folders, zips and .cpp files, and what counts as a bot's files."""

import json
import os
import shutil
import stat
import sys
import tarfile
import zipfile

import pytest
from mock_bots import class_player, needs_bubblewrap, write
from program import PATIENT, scores

IDLE = ["idle"] * 3
SANDBOX = pytest.param(["--sandbox"], marks=needs_bubblewrap)
WALKER = 'print((open("target.txt").read().strip() + "\\n") * 400, end="")\n'
CPP = '#include <stdio.h>\n#include "{}"\nint main() {{ while (puts(TARGET) >= 0) continue; }}\n'


def folder_of(landgrab, files, name="mine"):
    for path, text in files.items():
        write(landgrab.folder / name / path, text)
    return name


def zip_of(landgrab, files):
    with zipfile.ZipFile(landgrab.folder / "mine.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for path, text in files.items():
            archive.writestr(path, text)
    return "mine.zip"


def score_of(landgrab, bot, *flags, **options):
    result = landgrab.json("play", "bttc", bot, "idle", "--seed", 1, *PATIENT, *flags, **options)
    assert result["players"][0]["status"] == "ok", result["players"][0]
    return scores(result)[0]


@pytest.mark.parametrize("flags", [[], SANDBOX])
def test_a_folder_and_its_zip_play_from_their_own_files(landgrab, flags):
    files = {"bot.py": WALKER, "target.txt": "3 4"}
    clutter = {"__MACOSX/a/._bot.py": "", "a/._bot.py": "", "a/.git/x.py": "", ".DS_Store": ""}
    zipped = zip_of(landgrab, {f"a\\{path}": text for path, text in files.items()} | clutter)
    expected = score_of(landgrab, "yes 3 4")
    assert score_of(landgrab, folder_of(landgrab, files), *flags) == expected
    assert score_of(landgrab, zipped, *flags) == expected
    write(landgrab.folder / "mine/target.txt", "30 19")
    assert score_of(landgrab, "mine", *flags) == score_of(landgrab, "yes 30 19") != expected


@pytest.mark.parametrize("ending", ["tar", "tar.gz", "tar.bz2", "tar.xz"])
def test_a_tar_plays_with_names_in_any_script(landgrab, ending):
    folder_of(landgrab, {"bøt 日本.py": WALKER, "target.txt": "3 4"})
    name = f"mine.{ending}".upper()
    with tarfile.open(landgrab.folder / name, "w:" + ending[4:]) as archive:
        archive.add(landgrab.folder / "mine", ".")
    assert score_of(landgrab, name, env={"LC_ALL": "C"}) == score_of(landgrab, "yes 3 4")


@pytest.mark.parametrize(
    "others",
    [
        {"Report.pdf": "", "writing/README": "", "~$report.docx": ""},
        {"code/env/pyvenv.cfg": "", "code/env/a.py": "", "code/conda/conda-meta/history": ""},
        {"code/test_all.py": "import zoë", "code/setup.py": ""},
        {"code/zoë.py": "import model\n" + WALKER, "code/model.py": "class Player: seat = 0"},
        {"code/bot.toml": "run = 'zoë.py'", "code/test.py": "", "report.pdf": ""},
    ],
)
@pytest.mark.parametrize("pack", [folder_of, zip_of])
def test_code_is_found_beside_reports_and_environments(landgrab, pack, others):
    bot = pack(landgrab, {"code/zoë.py": WALKER, "code/target.txt": "3 4"} | others)
    assert score_of(landgrab, bot) == score_of(landgrab, "yes 3 4")


def test_an_archive_in_a_folder_plays_and_its_environment_may_hold_links(landgrab):
    link = link_entry()
    link.filename = "venv/bin/python"
    zip_of(landgrab, {"bot.py": WALKER, "target.txt": "3 4", link: "/", "venv/pyvenv.cfg": ""})
    bot = folder_of(landgrab, {"report.pdf": ""})
    (landgrab.folder / "mine.zip").rename(landgrab.folder / "mine/code.zip")
    assert score_of(landgrab, bot) == score_of(landgrab, "yes 3 4")


@pytest.mark.parametrize("top", [{}, {"constants.py": ""}, {"constants.py": "", "main.py": ""}])
def test_a_folder_in_the_classs_layout_plays_its_player(landgrab, top):
    play = "from players.util import STEP; return [(STEP, 0.8)] * n"
    class_player(landgrab, play, name="mine/players/g4_player.py")
    class_player(landgrab, "pass", name="mine/players/default_player.py")
    folder_of(landgrab, {"players/util.py": "STEP = 1"} | top)
    player, _ = landgrab.first_seat("voronoi", "mine", *IDLE, "--days", 5)
    assert (player["rank"], player.get("errors")) == (1, None)


@pytest.mark.parametrize("flags", [[], SANDBOX])
def test_the_entry_of_a_folder_is_its_player(landgrab, flags):
    class_player(landgrab, "from util import STEP; return [(STEP, 0.8)] * n", name="mine/Z.py")
    folder_of(landgrab, {"util.py": "STEP = 1\nclass PlayerState: pass  # class Player:"})
    player, _ = landgrab.first_seat("voronoi", "mine", *IDLE, "--days", 5, *flags)
    assert (player["rank"], player.get("errors")) == (1, None)
    assert sorted(os.listdir(landgrab.folder / "mine")) == ["Z.py", "util.py"]


@pytest.mark.skipif(not shutil.which("c++"), reason="needs a compiler")
@pytest.mark.parametrize("flags", [[], SANDBOX])
def test_a_cpp_file_is_compiled_with_optimisation_and_again_after_an_edit(landgrab, flags):
    write(landgrab.folder / "src/a b.cpp", CPP.format("../common/target.h"))
    for target in ("3 4", "30 19"):
        header = f'#ifdef __OPTIMIZE__\n#define TARGET "{target}"\n#endif\n'
        write(landgrab.folder / "common/target.h", header)
        assert score_of(landgrab, "src/a b.cpp", *flags) == score_of(landgrab, f"yes {target}")
    write(landgrab.folder / "common/target.h", "")
    error = landgrab.refusal("play", "bttc", "src/a b.cpp", "idle", *flags)
    assert "a b.cpp:3" in error
    assert "TARGET" in error


def test_a_build_runs_once_for_copies_that_start_together(landgrab):
    toml = f'build = "echo >> {landgrab.folder}/builds; echo yes 3 4 > go"\nrun = ["sh", "go"]'
    bot = folder_of(landgrab, {"bot.toml": "\ufeff" + toml.replace("\n", "\r\n\r\n")})
    games = [landgrab.start("play", "bttc", bot, bot, "--json", *PATIENT) for _ in range(3)]
    for game in games:
        assert {p["status"] for p in json.loads(game.communicate()[0])["players"]} == {"ok"}
    assert (landgrab.folder / "builds").read_text() == "\n"


@needs_bubblewrap
def test_a_build_is_confined_too(landgrab):
    secret = write(landgrab.folder / "secret", "yes 3 4")
    bot = folder_of(landgrab, {"bot.toml": f'build = "cp {secret} go"\nrun = "sh go"'})
    score_of(landgrab, bot)
    assert "No such file" in landgrab.refusal("play", "bttc", bot, "idle", "--sandbox")


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"a.py": "", "b.py": ""}, "any of 'a.py', 'b.py'"),
        ({"a.py": "", "b.cpp": ""}, "any of 'a.py', 'b.cpp'"),
        ({"a.py": "class Player(B): 0", "b.py": "class Player(:", "c.py": ""}, "'a.py', 'b.py':"),
        ({"notes.txt": ""}, "no bot.toml"),
        ({"bot.toml": "\nrun = "}, "bot.toml, line 2"),
        ({"bot.toml": "[=A"}, "bot.toml, line 1"),
        ({"bot.toml": "# é\nrun = é"}, "bot.toml, line 2"),
        ({"bot.toml": "run = 'né'"}, "no program 'né'"),
        ({"bot.toml": "run = 3"}, "must be a string"),
        ({"bot.toml": "rnu = 'x'"}, "unknown key 'rnu'"),
        ({"bot.toml": "build = 'true'"}, "no run command"),
        ({"bot.toml": "run = 'no-such-program'"}, "no program 'no-such-program'"),
        ({"bot.toml": "run = 'true'\nbuild = 'echo oops; exit 3'"}, "status 3: oops"),
        ({"a/" * 40 + "b.py": ""}, "folders deep"),
    ],
)
@pytest.mark.parametrize("pack", [folder_of, zip_of])
def test_a_bad_folder_or_zip_is_refused(landgrab, pack, files, cause):
    assert cause in landgrab.refusal("play", "bttc", pack(landgrab, files), "idle")


def link_entry():
    entry = zipfile.ZipInfo("link")
    entry.external_attr = (stat.S_IFLNK | 0o777) << 16
    return entry


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("../../../../out", "leaves the archive"),
        ("..\\out", "leaves the archive"),
        (link_entry(), "link"),
    ],
)
def test_nothing_is_unpacked_from_a_zip_that_points_outside(landgrab, name, cause):
    bot = zip_of(landgrab, {"bot.py": "", name: "out"})
    assert cause in landgrab.refusal("play", "bttc", bot, "idle")
    assert {path.suffix for path in landgrab.folder.rglob("*") if path.is_file()} == {
        ".zip",
        ".lock",
    }


@pytest.mark.parametrize(("size", "cause"), [(600 << 20, "512 MiB"), (5, "wrong size")])
def test_a_zip_is_held_to_the_sizes_that_it_states(landgrab, size, cause):
    with zipfile.ZipFile(landgrab.folder / "mine.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("bot.py", "#" * 100_000)
        archive.filelist[0].file_size = size
    with open(landgrab.folder / "mine.zip", "r+b") as file:
        file.seek(22)  # The entry's own header states its size too.
        file.write(size.to_bytes(4, "little"))
    assert cause in landgrab.refusal("play", "bttc", "mine.zip", "idle")


def test_links_large_files_and_damaged_zips_are_refused(landgrab):
    bot = folder_of(landgrab, {"bot.py": "", "big": ""})
    os.truncate(landgrab.folder / "mine/big", 513 << 20)
    assert "512 MiB" in landgrab.refusal("play", "bttc", bot, "idle")
    (landgrab.folder / "mine/big").unlink()
    (landgrab.folder / "mine/link").symlink_to("bot.py")
    assert "'link' is a link" in landgrab.refusal("play", "bttc", bot, "idle")
    write(landgrab.folder / "cut.zip", "PK\3\4")
    assert "as an archive" in landgrab.refusal("play", "bttc", "cut.zip", "idle")


IMPORTS = """
    import importlib, os, sys
    import package.inner as inner
    from spaced.deep import (
        module,
    )
    if True: import\tstates
    importlib.import_module("by_name")
    WEIGHTS = os.path.join(os.path.dirname(__file__), "data", "weights.npy")
    HISTORY = "history.txt"
    if os.access(".", os.W_OK): open(HISTORY, "a").write("played")
    print("3 4\\n" * 400, end="")  # import unrelated
"""
IMPORTED = [
    *("package/__init__.py", "package/inner.py", "package/table.bin"),
    *("spaced/deep/module.py", "states.py", "by_name.py"),
]


def lone_file(landgrab):
    others = ["data/weights.npy", "unrelated.py", "history.txt"]
    files = dict.fromkeys(IMPORTED + others, "class PlayerState: pass")
    return folder_of(landgrab, files | {"bot.py": IMPORTS}, name=".") + "/bot.py"


def test_a_run_does_not_resume_after_an_edit_to_anything_that_a_lone_file_uses(landgrab):
    bot = f"{sys.executable} -BS {lone_file(landgrab)}"
    call = ["tournament", "bttc", bot, "idle", "--games", 2, "--out", "t.db", *PATIENT]
    assert landgrab.json(*call)["failures"]["count"] == 0
    for name in [*IMPORTED, "data/weights.npy"]:
        before = (landgrab.folder / name).read_text()
        write(landgrab.folder / name, "# better")
        assert f"{name}' has changed" in landgrab.refusal(*call)
        write(landgrab.folder / name, before)
    write(landgrab.folder / "unrelated.py", "# better")
    landgrab(*call)
    write(landgrab.folder / "package/new.py", "")
    assert "has changed" in landgrab.refusal(*call)


def test_a_folders_run_notices_a_new_file_but_not_its_own_results(landgrab):
    bot = folder_of(landgrab, {"bot.py": WALKER + "open('log', 'a')", "target.txt": "3 4"})
    call = ["tournament", "bttc", bot, "idle", "--out", "mine/t.db", "--replays", "all", *PATIENT]
    landgrab(*call, "--games", 2)
    assert landgrab.json(*call, "--games", 4)["games"] == 4
    write(landgrab.folder / "mine/weights", "")
    assert "'mine' has changed" in landgrab.refusal(*call, "--games", 6)


@needs_bubblewrap
def test_a_sandbox_shows_what_a_lone_file_imports_and_says_what_it_lacks(landgrab):
    bot = lone_file(landgrab)
    assert score_of(landgrab, bot, "--sandbox") == score_of(landgrab, "yes 3 4")
    write(landgrab.folder / bot, IMPORTS.replace("HISTORY = ", "open(WEIGHTS); HISTORY = "))
    player, _ = landgrab.first_seat("bttc", bot, "idle", "--sandbox", *PATIENT)
    assert player["status"] == "crashed"
    assert "'weights.npy'" in player["warnings"][0]
    assert "give a folder" in player["warnings"][0]


@pytest.mark.parametrize("mention", ["# Player one", "class Player: seat = 0", "'class Player:'"])
def test_an_executable_script_that_mentions_a_player_speaks_the_protocol(landgrab, mention):
    source = f"#!{sys.executable} -S\n{mention}\nprint('ready'); print('0 0')"
    write(landgrab.folder / "bot.py", source).chmod(0o755)
    assert landgrab.first_seat("voronoi", "./bot.py", *IDLE, "--days", 1)[0]["status"] == "ok"


def test_copies_of_a_player_never_see_a_half_written_precomp_file(landgrab):
    init = """
        path = given["precomp_dir"] + "/table"
        if not os.path.exists(path):
            with open(path, "w", 1) as file:
                file.write("first\\n"); time.sleep(0.5); file.write("second\\n")
        assert open(path).read() == "first\\nsecond\\n"
    """
    player = class_player(landgrab, "return [(0, 0)]", init)
    path = landgrab.folder / player
    path.write_text(f"#!{sys.executable}\n{path.read_text()}")
    path.chmod(0o755)
    result = landgrab.json("play", "voronoi", player, player, "idle", "idle", "--days", 1)
    assert {player["status"] for player in result["players"]} == {"ok"}
