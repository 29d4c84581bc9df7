"""The coach on the command line and in Python, with Anki itself as the judge of decks."""

import json
import shutil

import msgspec
import pytest

import barpoint as package


def test_anki_imports_a_deck_and_a_later_one_adds_only_its_new_cards(barpoint, root, tmp_path):
    anki = pytest.importorskip("anki.collection")
    match, deck = root / "web/src/match/sample.mat", tmp_path / "deck.apkg"
    collection = anki.Collection(str(tmp_path / "mine.anki2"))
    for top in [1, 3]:
        cards = barpoint("cards", match, "--player", "Intermediate", "--ply", 1, "--top", top, "--out", deck)["cards"]
        collection.import_anki_package(anki.ImportAnkiPackageRequest(package_path=str(deck)))
        assert len(collection.find_cards("deck:Barpoint is:new")) == collection.note_count() == len(cards) >= top
    assert len(collection.find_cards("tag:twin")) == sum(bool(card["change"]) for card in cards) > 0
    imported = {card.note()["XGID"]: card for card in map(collection.get_card, collection.find_cards(""))}
    for card in cards:
        question, answer = imported[card["xgid"]].question(), imported[card["xgid"]].answer()
        assert "<svg" in question and f"<b>{card['best']}</b>" in answer and "<b>" not in question
        assert card["explanation"]["level"] == "deep"
    assert collection.fix_integrity()[1]


def test_python_and_the_command_line_coach_alike(barpoint, root, tmp_path):
    for name in ["short-match.mat", "short-match.sgf"]:
        shutil.copy(root / "data" / name, tmp_path)
    engine, deck = package.Engine(), tmp_path / "deck.apkg"
    reports = [engine.analyze(tmp_path / "short-match.mat")]
    progress = package.progress(reports, "ann lee")
    assert barpoint("progress", tmp_path, "--player", "Ann Lee") == json.loads(msgspec.json.encode(progress)) | {
        "command": "progress"
    }
    assert (progress.matches, progress.ci95, progress.costliest) == (1, None, [])
    barpoint("cards", tmp_path, "--player", "Ann Lee", "--top", 1, "--out", deck)
    assert package.anki_deck(engine.cards(reports, "Ann Lee", top=1)) == deck.read_bytes()
    assert engine.scores("start 31", 2, ply=0).cells[0].plays[0].play == "8/5 6/5"
    assert engine.rolls("start", ply=0).rolls[0].dice == "66"
    assert engine.explain("start 21", "24/21").flips[0].best == "24/21"


def test_flags_take_away_scores_and_drop_the_dice(barpoint):
    answer = barpoint("eval", "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:7:10", "--away", "2a-4a", "--no-dice")
    assert answer["xgid"].endswith(":00:5:3:0:7:10") and answer["cube"]
    assert barpoint("scores", "start", "--away", "2-4", "--match", 7, "--ply", 0)["xgid"].endswith(":5:3:0:7:10")
    assert barpoint("eval", "start", "--away", "1-3", "--crawford")["xgid"].endswith(":2:0:1:3:10")
