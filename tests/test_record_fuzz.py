"""A spoiled record is refused in words or opens as a working table. It never gives a traceback or a 500."""

import json
from collections import Counter
from random import Random

import pytest

from krampus.catalog import game_of
from krampus.core.errors import RecordError
from krampus.core.record import parse_record, replay
from tests.mutations import garbled, mutated
from tests.scale import scaled
from tests.server.client import Table, client_of
from tests.tables.hosting import SAMPLES

NAMES = ["mall-expansion-won", "mall-unfinished", "mall-won", "sleigh-resigned", "sleigh-won"]


def spoiled(name, count):
    rng, data = Random(name), (SAMPLES / f"{name}.json").read_bytes()
    for _ in range(count):
        if rng.random() < 0.1:
            yield garbled(data, rng)
            continue
        record = json.loads(data)
        if rng.random() < 0.5:  # with few steps to contradict them, odd cards and options get further
            record |= {"steps": record["steps"][: rng.randint(0, 12)], "stop": None}
        yield json.dumps(mutated(record, rng)).encode()


def is_readable(data):
    try:
        record = parse_record(data)
        replay(game_of(record), record)
    except RecordError as refusal:
        assert 0 < len(str(refusal).encode()) < 2000
        return False
    assert parse_record(record.to_json().encode()) == record
    return True


@pytest.mark.parametrize("name", NAMES)
def test_the_reader_reads_a_spoiled_record_or_says_why_not(name):
    verdicts = Counter(map(is_readable, spoiled(name, scaled(100, 5000))))
    assert verdicts[True] and verdicts[False]


def test_a_pack_of_many_faults_in_a_record_is_refused_for_its_first():
    record = json.loads((SAMPLES / "mall-won.json").read_bytes())
    record["pack"] |= {f"odd{number}": 1 for number in range(50)}
    with pytest.raises(RecordError, match=r"^[^\n]*no field 'odd0'[^\n]* \(and it has more faults\)$"):
        game_of(parse_record(json.dumps(record).encode()))


def test_the_server_takes_just_the_records_that_the_reader_does(tmp_path, caplog):
    opened = 0
    with client_of(tmp_path, requests=10**9) as http:
        for data in (data for name in NAMES for data in spoiled(name, scaled(20, 1500))):
            response = http.post("/api/records?speed=slow", content=data)  # so its bots wait for a watcher
            assert response.status_code == (200 if is_readable(data) else 422), (response.text, data)
            if response.status_code == 200:
                table, steps = Table(http, response.json()), parse_record(data).steps
                assert table.get("/record")["steps"][: len(steps)] == steps
                assert table.get("/history")["revision"] == table.get()["revision"]
                opened += 1
    assert opened and not caplog.records
