import json

import pytest

from tests.storage.stored import DATA

SHOTGUN, ROSTER = DATA / "record-1-shotgun.json", DATA / "record-1-bang-roster.json"


@pytest.fixture
def verify(run):
    def status_and_text(*arguments):
        done = run("verify", *arguments, status=None)
        return done.status, done.out + done.err

    return status_and_text


@pytest.fixture
def altered(verify, tmp_path):
    def run(change, source=SHOTGUN, *flags):
        record = json.loads(source.read_text())
        change(record)
        (tmp_path / "record.json").write_text(json.dumps(record))
        return verify(tmp_path / "record.json", *flags)

    return run


def shuffles(record):
    """The lists of outcomes of the steps after the set-up that have any."""
    return [step["outcomes"] for step in record["steps"][1:] if "outcomes" in step]


@pytest.mark.parametrize("stored", sorted(DATA.glob("record-*.json")), ids=lambda path: path.stem)
def test_records_of_earlier_releases_are_verified(verify, stored):
    status, said = verify(stored)
    assert (status, said.split(":")[0]) == (0, "Verified")


def test_what_was_entered_by_hand_is_listed(verify, altered):
    assert "Nothing was entered by hand." in verify(SHOTGUN)[1]
    assert '"roster and deck":\n  Roster\n  1) Ann/W. Kid' in verify(ROSTER)[1]
    entry = {"step": 3, "what": "correction", "text": "Ann gets\x1b[2J a life"}
    assert "  Ann gets [2J a life" in altered(lambda record: record["by_hand"].append(entry))[1]


def test_the_fingerprint_seen_at_the_start_is_checked(verify):
    seen = json.loads(SHOTGUN.read_text())["fingerprint"].upper()
    assert "It matches yours." in verify(SHOTGUN, "--fingerprint", f"{seen[:4]} {seen[4:12]}")[1]
    status, said = verify(SHOTGUN, "--fingerprint", "00000000", "--json")
    assert status == 1
    assert json.loads(said)["faults"] == ["The key does not match the fingerprint that you gave."]
    assert verify(SHOTGUN, "--fingerprint", "")[0] == 2


def swap_seats(record):
    first, second = record["players"]
    first["seat"], second["seat"] = second["seat"], first["seat"]


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        (lambda r: r.update(key="0" * 64), "does not match the record's fingerprint"),
        (lambda r: r["steps"][0]["outcomes"][1]["value"].reverse(), "is not what the key gives"),
        (lambda r: shuffles(r)[0][0].update(bound=10**12), "is not what the key gives"),
        (lambda r: shuffles(r)[0][0].update(bound=0, value=0), "is not what the key gives"),
        (lambda r: r["steps"][0]["outcomes"].pop(), "outcome 0 is missing"),
        (lambda r: shuffles(r)[-1].pop(), "The game used"),
        (lambda r: shuffles(r)[1].extend(shuffles(r)[0]), "is used a second time"),
        (lambda r: r["steps"].pop(5), "Step 6 stands where step 5 should"),
        (lambda r: r["steps"][5].update(back_to=9), "which is not before it"),
        (lambda r: r["steps"][0]["outcomes"].pop(0), "do not sit where"),
        (swap_seats, "do not sit where"),
    ],
)
def test_altered_luck_is_caught(altered, change, fault):
    status, said = altered(change)
    assert (status, said.splitlines()[0]) == (1, "NOT verified.")
    assert fault in said


def test_a_rosters_missing_deal_is_caught(altered):
    status, said = altered(lambda record: record["steps"][0].pop("outcomes"), ROSTER)
    assert (status, "the deal of the roles is missing" in said) == (1, True)


def other_winner(record):
    winners = record["final"]["result"]["winners"]
    winners[0] = (winners[0] + 1) % len(record["players"])


def last_line(record):
    return record["steps"][-1]["log"][-1]


def secret_line(record):
    lines = (line for step in record["steps"] for line in step.get("log", []))
    return next(line for line in lines if None not in line["audience"])


def add_line(record, text, kind):
    line = {**last_line(record), "text": text, "event": {"kind": kind, "seat": 0}}
    record["steps"][1]["log"].insert(0, line)


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        (lambda r: r["steps"][-1].update(move="dance"), 'The move "dance" is refused'),
        (lambda r: r["steps"][1].update(seat=1 - r["steps"][1]["seat"]), "Step 1: The move"),
        (lambda r: r["steps"][1].update(extra=True), "private setting"),
        (lambda r: r["steps"].pop(), "another end than the record's"),
        (lambda r: r["rules"].update(health=9), "does not match the game's"),
        (lambda r: r["players"][0].update(name="Mallory"), "does not match the game's"),
        (lambda r: last_line(r).update(text="Nobody wins."), 'has "Nobody wins."'),
        (lambda r: last_line(r)["event"].update(kind="other"), "does not match the game's"),
        (lambda r: secret_line(r)["audience"].append(None), "does not match the game's"),
        (lambda r: r["steps"][-1]["log"].pop(), "Its log has nothing"),
        (lambda r: r["steps"][1]["log"].append(last_line(r)), "which did not happen"),
        (lambda r: add_line(r, "Ann cheats.", "moderated"), 'has "Ann cheats."'),
        (lambda r: r["by_hand"].append({"step": 3, "what": "turn", "text": "1"}), "never made"),
    ],
)
def test_an_altered_move_log_or_end_is_caught(altered, change, fault):
    status, said = altered(change)
    assert (status, said.splitlines()[0]) == (1, "NOT verified.")
    assert fault in said
    assert "so it was altered" in said


@pytest.mark.parametrize("stored", sorted(DATA.glob("record-*.json")), ids=lambda path: path.stem)
def test_another_winner_is_caught(altered, stored):
    status, said = altered(other_winner, stored)
    assert (status, said.splitlines()[0]) == (1, "NOT verified.")
    assert "see final.result" in said or "The result does not fit" in said


def test_a_rosters_players_cannot_be_renamed(altered):
    status, said = altered(lambda record: record["players"][1].update(name="Mallory"), ROSTER)
    assert (status, "players are not the game's" in said) == (1, True)


def test_a_forgery_is_told_apart_from_newer_rules(altered):
    def verdict(change):
        status, said = altered(change, SHOTGUN, "--json")
        return status, json.loads(said)["verified"], json.loads(said)["verdict"]

    assert verdict(lambda record: None) == (0, True, "verified")
    assert verdict(other_winner) == (1, False, "altered")
    assert verdict(lambda record: record.update(record=2, revision=99)) == (1, False, "newer rules")


def test_a_record_reads_the_same_however_it_was_saved(verify, tmp_path):
    text = json.dumps(json.loads(SHOTGUN.read_text()), indent=2, sort_keys=True)
    for encoding in "utf-8-sig", "utf-16":
        (tmp_path / "saved.json").write_text(text, encoding, newline="\r\n")
        assert verify(tmp_path / "saved.json") == verify(SHOTGUN)


def test_what_is_no_record_is_refused_with_the_cause(verify, altered, tmp_path):
    (tmp_path / "cut.json").write_text(SHOTGUN.read_text()[:5000])
    for (status, said), cause in [
        (verify(tmp_path / "cut.json"), "truncated"),
        (verify(tmp_path / "none.json"), "Cannot read"),
        (verify(DATA / "match-1-bang-finished.json"), "is a saved match"),
        (altered(lambda record: record.update(record=99)), "newer Standoff"),
        (altered(lambda record: record.update(key="zz")), "$.key"),
    ]:
        assert (status, cause in said) == (2, True), said
