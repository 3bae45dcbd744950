import csv
import io
import itertools
import shutil
from collections import defaultdict

import numpy as np
import pytest
from program import PATIENT, SAMPLES
from scipy import optimize, stats

from arena import by_bot, query

BOTS = ["nearest", "nearest:dodge=0.1", "random", "random:back=0.5"]


@pytest.fixture
def played(landgrab):
    """A report, and each game's block, variant, bots and scores straight from SQL."""
    call = ["--players", 3, "--start", "same,random", "--games", 162, "--seed", 4]
    landgrab("tournament", "bttc", *BOTS, *call, "--out", "t.db")
    rows = query(
        landgrab.folder / "t.db",
        "SELECT game, round, variant, label, score FROM seats JOIN games ON game = number"
        " ORDER BY game, seat",
    )
    games = []
    for (_, block, variant), seats in itertools.groupby(rows, lambda row: row[:3]):
        labels, points = zip(*(seat[3:] for seat in seats), strict=True)
        games.append((block, variant, labels, np.array(points)))
    return landgrab.json("report", "t.db"), games


def interval(values):
    """For (variant, block, value) triples: a stratified cluster sample's mean and interval."""
    variances, freedoms = [], []
    for variant in {row[0] for row in values}:
        stratum = [row for row in values if row[0] == variant]
        mean = np.mean([row[2] for row in stratum])
        residuals = defaultdict(float)
        for _, block, value in stratum:
            residuals[block] += value - mean
        variances.append(len(residuals) * np.var(list(residuals.values()), ddof=1))
        freedoms.append(len(residuals) - 1)
    freedom = sum(variances) ** 2 / sum(np.square(variances) / freedoms)
    mean = np.mean([row[2] for row in values])
    return [mean, *stats.t.interval(0.95, freedom, mean, np.sqrt(sum(variances)) / len(values))]


def test_means_and_intervals_agree_with_scipy(played):
    report, games = played
    measures = {
        ("mean_score", "ci95"): lambda points: points,
        ("share", "share_ci95"): lambda points: points / points.sum(),
        ("mean_place", "place_ci95"): lambda points: stats.rankdata(-points),
    }
    rows = report["standings"] + report["by_option"] + report["by_seat"]
    assert len(rows) == 4 * (1 + 2 + 3)
    for row, ((mean, ends), measure) in itertools.product(rows, measures.items()):
        values = [
            (variant, block, measure(points)[seat])
            for block, variant, labels, points in games
            for seat, label in enumerate(labels)
            if label == row["bot"]
            and row.get("seat", seat) == seat
            and row.get("value") in (None, ["same", "random"][variant])
        ]
        assert row["seats"] == len(values)
        assert [row[mean], *row[ends]] == pytest.approx(interval(values))


def test_ratings_and_head_to_head_agree_with_scipy(played):
    report, games = played
    duels = [
        (block, BOTS.index(labels[a]), BOTS.index(labels[b]), np.sign(points[a] - points[b]))
        for block, _, labels, points in games
        for a, b in itertools.combinations(range(3), 2)
    ]
    for row in report["head_to_head"]:
        pair = BOTS.index(row["bot"]), BOTS.index(row["against"])
        signs = [sign for _, a, b, sign in duels if (a, b) == pair]
        signs += [-sign for _, a, b, sign in duels if (b, a) == pair]
        assert [row["wins"], row["draws"], row["losses"]] == [signs.count(s) for s in (1, 0, -1)]

    # A weighted logistic regression, with the imagined draws as further rows.
    imagined = [(-1, a, b, 0) for a, b in itertools.combinations(range(4), 2)]
    blocks, first, second, signs = np.array(duels + imagined).T
    design, won = np.eye(4)[first] - np.eye(4)[second], (signs + 1) / 2
    weights = np.where(blocks < 0, 1 / 3, 1)

    def loss(strengths):
        lead = design @ strengths
        return weights @ (np.logaddexp(0, lead) - won * lead) + strengths.sum() ** 2

    strengths = optimize.minimize(loss, np.zeros(4)).x
    chances = stats.logistic.cdf(design @ strengths)
    bread = np.linalg.pinv(design.T * (weights * chances * (1 - chances)) @ design, 1e-9)
    pulls = np.array([(design.T * (won - chances))[:, blocks == r].sum(1) for r in range(41)])
    variances = np.maximum(np.diag(bread), np.diag(bread @ pulls.T @ pulls @ bread) * 41 / 40)
    for bot, strength, variance in zip(BOTS, strengths, variances, strict=True):
        row = by_bot(report["standings"])[bot]
        expected = np.array([strength, *stats.t.interval(0.95, 40, strength, variance**0.5)])
        assert [row["rating"], *row["rating_ci95"]] == pytest.approx(
            expected * 400 / np.log(10), abs=0.05
        )


def test_the_terminal_shows_every_table(landgrab, played):
    text = landgrab("report", "t.db")
    for title in ["162 games", "●", "Head to head", "by start", "by seat", "Think times"]:
        assert title in text
    assert f"{played[0]['standings'][0]['mean_score']:.1f} ±" in text
    assert "every seed" not in text


def test_columns_line_up_after_wide_characters(landgrab):
    text = landgrab("tournament", "bttc", "true 囲碁", "true abcd", "--games", 2, "--out", "t.db")
    lines = [line for line in text.splitlines() if line.startswith(("1 ", "2 "))]
    assert len({len(line.replace("囲碁", "abcd")) for line in lines}) == 1


def test_bots_that_ignore_the_seed_are_pointed_out(landgrab):
    call = ["tournament", "voronoi", "fan", "idle", "--games", 24, "--days", 10]
    assert "--start-jitter" in landgrab(*call, "--out", "same.db")
    assert not landgrab.json(*call, "--out", "varied.db", "--random-opening", 5)["seed_is_idle"]


def test_a_bots_name_stays_text_in_a_spreadsheet_a_query_and_a_terminal(landgrab):
    name = '=HYPERLINK("x",1);\'); DROP TABLE games;--\x1b[2J'
    (landgrab.folder / name).write_text("#!/bin/sh\necho @nonsense\n")
    (landgrab.folder / name).chmod(0o755)
    call = ["tournament", "bttc", name, "idle", "--games", 4, "--start", "same,random"]
    assert name in by_bot(landgrab.json(*call, "--out", "t.db", *PATIENT)["standings"])
    assert "\x1b" not in landgrab("report", "t.db") + landgrab("report", "t.db", "--game", 0)
    lengths = {"standings": 2, "head_to_head": 2, "by_option": 4, "by_seat": 4, "conduct": 2}
    for table, length in (lengths | {"failures": 4, "games": 8}).items():
        text = landgrab("report", "t.db", "--csv", "--table", table)
        rows = list(csv.DictReader(io.StringIO(text), strict=True))
        assert len(rows) == length
        assert "'" + name.replace("\x1b", "\\x1b") in by_bot(rows)
        assert not any(cell.startswith(("=", "@")) for row in rows for cell in row.values())
    assert sorted(row["status"] for row in rows) == ["invalid"] * 4 + ["ok"] * 4


def test_csv_has_the_numbers_of_the_json(landgrab, played):
    rows = csv.DictReader(io.StringIO(landgrab("report", "t.db", "--csv")))
    for row, standing in zip(rows, played[0]["standings"], strict=True):
        assert float(row["rating"]) == standing["rating"]
        assert [float(row["ci95_low"]), float(row["ci95_high"])] == standing["ci95"]


@pytest.fixture
def sample(landgrab):
    return shutil.copy(SAMPLES / "tournament-v1.db", landgrab.folder / "t.db")


def test_a_database_of_version_1_opens(landgrab, sample):
    report = landgrab.json("report", sample)
    means = dict(query(sample, "SELECT label, avg(score) FROM seats GROUP BY label"))
    assert {row["bot"]: row["mean_score"] for row in report["standings"]} == pytest.approx(means)
    assert (report["games"], report["failures"]["count"]) == (12, 8)
    assert landgrab.json("report", sample, "--game", 11)["command"].startswith("landgrab play bttc")


@pytest.mark.parametrize(
    ("damage", "named"),
    [
        ("PRAGMA user_version = 2", "has version 2"),
        ("UPDATE games SET entrant1 = 77 WHERE number = 3", "game 3 has an unknown entrant"),
        ("DELETE FROM settings WHERE name = '--players'", "--players is missing"),
        ("DELETE FROM games", "belongs to no game"),
        ("DROP TABLE troubles", "is damaged"),
    ],
)
def test_a_damaged_or_later_database_is_refused(landgrab, sample, damage, named):
    query(sample, damage)
    assert named in landgrab.refusal("report", sample)


def test_what_is_not_there_is_named(landgrab, sample):
    assert "'none.db': No such file" in landgrab.refusal("report", "none.db")
    assert "has no game 12" in landgrab.refusal("report", sample, "--game", 12)
    assert "--table must be" in landgrab.refusal("report", sample, "--csv", "--table", "x")
    assert "--csv > FILE" in landgrab.refusal("report", sample, "--csv", "-o", "t.csv")
    assert "it is a database" in landgrab.refusal("view", sample)


def test_copies_of_a_game_narrow_no_interval(landgrab):
    bots = ["fan", "fan:reach=0.1", "fan:spread=30", "fan:spread=60"]
    call = ["tournament", "voronoi", *bots, "--days", 20, "--out", "copies.db", "--games"]
    once, often = (landgrab.json(*call, games)["standings"] for games in (24, 480))
    for first, later in zip(once, often):
        for key in ("mean_score", "ci95", "share_ci95", "rating", "rating_ci95"):
            assert later[key] == pytest.approx(first[key])


def test_a_part_of_a_blockis_pointed_out_and_invents_no_figures(landgrab):
    call = ["tournament", "bttc", "idle", "random", "nearest", "--out", "few.db", "--games"]
    absent = landgrab.json(*call, 1)["standings"][-1]
    assert (absent["games"], absent["mean_score"], absent["rating"]) == (0, None, None)
    assert "not whole" in landgrab("report", "few.db")
    assert len(landgrab("report", "few.db", "--csv").splitlines()) == 4
    assert "not whole" not in landgrab(*call, 3)


def test_a_failure_is_listed_with_the_bots_last_words(landgrab):
    bot = "sh -c 'echo out of $((6 * 7)) ideas >&2'"
    assert "out of 42 ideas" in landgrab(
        "tournament", "bttc", bot, "idle", "--games", 1, "--out", "t.db"
    )


def test_a_changed_module_of_a_bot_is_refused(landgrab):
    (landgrab.folder / "bot.py").write_text("import helper")
    helper = landgrab.folder / "helper.py"
    helper.write_text("x = 1")
    call = ["tournament", "bttc", "cat bot.py", "idle", "--out", "t.db", "--games"]
    landgrab(*call, 1)
    helper.write_text("x = 2")
    assert "helper.py' has changed" in landgrab.refusal(*call, 2)
