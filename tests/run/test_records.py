"""What a record may hold."""

import json

import pytest

from harness import api
from harness.config.secrets import redact, redact_message
from harness.model import GaveUp, InputError, Record
from harness.run import codec
from tests.helpers import WRITES_CHEAP, script, write_config, write_roads


def test_a_secret_that_a_pattern_catches_is_blanked_but_a_number_is_not(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    body = f"print('said', os.environ['VALUE']); {WRITES_CHEAP}"
    patterns = {"cost_pattern": r"said (\S+)", "initial_h_pattern": r"said (\S+)"}
    write_config(
        tmp_path,
        leaky=script(tmp_path, "leaky", body, env={"VALUE": "opensesame"}, **patterns),
        exact=script(tmp_path, "exact", body, env={"VALUE": "5.000"}, **patterns),
    )
    run = api.run(write_roads(tmp_path), ["leaky", "exact"], out="out", jobs=1)
    assert [row.record.outcome.cost for row in run.results.rows] == [None, "5.000"]
    assert [row.record.outcome.initial_h for row in run.results.rows] == ["***", "5.000"]
    files = [path for path in (tmp_path / "out").rglob("*") if path.is_file()]
    assert not [path for path in files if "opensesame" in path.read_text()]


@pytest.mark.parametrize("shown", [str.upper, str.lower, json.dumps, repr])
def test_a_secret_is_blanked_in_the_forms_that_programs_print(shown):
    secret = 'Säsam"open'
    assert redact(shown(secret), [secret]).strip("'\"") == "***"


@pytest.mark.parametrize("left", ["hunter2-open-se", "2-open-sesame"])
def test_what_a_cut_leaves_of_a_secret_is_blanked(left):
    assert redact_message(f"it said '{left}'", ["hunter2-open-sesame"]) == "it said '***'"


@pytest.mark.parametrize("damage", ["NaN", "Infinity", "-1"])
def test_an_impossible_time_is_damage(tmp_path, damage):
    text = codec.dump_record(Record("task", "mine", GaveUp(), wall_seconds=7.5))
    with pytest.raises(InputError, match="damaged"):
        codec.parse_record(text.replace("7.5", damage), tmp_path)
