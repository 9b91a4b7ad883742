"""Links, room codes, the local network, and a proxy in front."""

import sys

import httpx
import ifaddr
import pytest
import segno
from fastapi.testclient import TestClient

from krampus.server.lan import network, room_codes
from tests.server.client import client_of, ok, post, sit_down, until
from tests.serving import SEEDED, Server


def invitation(table):
    return table.get("/invitation")


def test_an_invitation_never_names_an_address_that_only_this_computer_can_reach(http):
    table = sit_down(http)
    assert (invitation(table)["reach"], invitation(table)["links"]) == ("local", [])
    assert http.get("/api/tables/guess/invitation").status_code == 404


def test_on_a_lan_the_home_networks_address_comes_first(tmp_path, monkeypatch):
    adapters = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "eth1": "169.254.3.3",
        "eth0": "10.0.0.5",
        "wlan0": "192.168.1.9",
    }
    found = [
        ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name), ifaddr.IP(("fe80::1", 0, 2), 64, name)])
        for name, ip in adapters.items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
    with client_of(tmp_path, "0.0.0.0") as http:
        table = sit_down(http)
        links = invitation(table)["links"]
    assert [way["home"] for way in links] == [f"http://{ip}:1225" for ip in ("192.168.1.9", "10.0.0.5", "172.17.0.1")]
    assert links[0]["link"] == f"http://192.168.1.9:1225/t/{table.id}#join"
    squares = segno.make_qr(links[0]["link"], error="m").matrix
    assert [[int(square) for square in row] for row in links[0]["qr"]] == list(map(list, squares))


def test_the_invitation_tells_whether_another_device_has_got_through(tmp_path, monkeypatch):
    monkeypatch.setattr(network, "lan_addresses", lambda: ["192.168.1.9"])
    with client_of(tmp_path, "0.0.0.0") as http:
        table = sit_down(http)
        for address, visited in (("192.168.1.9", False), ("192.168.1.30", True)):
            TestClient(http.app, base_url="http://192.168.1.9", client=(address, 1)).get("/healthz")
            assert invitation(table)["visited"] is visited


def test_a_code_admits_however_it_is_typed_until_it_expires(http):
    table, other = sit_down(http), sit_down(http)
    first = invitation(table)
    typed = {"code": f" {first['code'][:3].lower()}-{first['code'][3:]} "}
    assert invitation(table)["code"] == first["code"] != invitation(other)["code"]
    began = http.clock.now
    http.clock.now += first["seconds"]
    second = invitation(table)["code"]
    assert second != first["code"] and ok(post(http, "/api/join", typed)) == {"id": table.id}
    http.clock.now = began + 60.1 * room_codes.LIFE_MINUTES
    assert "last 15 minutes" in post(http, "/api/join", typed).json()["detail"]
    http.portal.call(http.host.tidy)
    assert ok(post(http, "/api/join", {"code": second})) == {"id": table.id}


def test_wrong_codes_are_limited_for_one_address_and_for_all(tmp_path):
    with client_of(tmp_path, guesses=1) as http:
        right = {"code": invitation(sit_down(http))["code"]}
        assert [post(http, "/api/join", code).status_code for code in (right, right, {"code": "A"}, right)] == [
            200,
            200,
            404,
            429,
        ]
        guests = [TestClient(http.app, base_url="http://127.0.0.1", client=(f"10.0.0.{n}", 1)) for n in range(20)]
        answers = [post(guest, "/api/join", {"code": "A"}).status_code for guest in guests]
        assert answers[:9] == [404] * 9 and 429 in answers


@pytest.mark.parametrize("path", ["", "/family/games"])
def test_behind_a_proxy_its_name_is_accepted_and_links_use_it(tmp_path, path):
    with client_of(tmp_path, public=network.public_home(f" HTTPS://Games.Example:443{path}/ ")) as http:
        table = sit_down(http)
        assert invitation(table)["links"][0]["link"] == f"https://games.example{path}/t/{table.id}#join"
        seat = ok(table.post("seats/0/link", table.tokens[0]))
        assert seat["links"][0]["link"] == f"https://games.example{path}/t/{table.id}#seat=0&token={seat['token']}"
        for host in ("games.example", "127.0.0.1:1225"):  # as one proxy or another passes it on
            assert http.get("/healthz", headers={"Host": host, "Origin": "https://games.example"}).status_code == 200
        assert (
            http.get("/healthz", headers={"Host": "games.example", "Origin": "https://other.example"}).status_code
            == 403
        )
        owner = (tmp_path / "owner.key").read_text()
        assert post(http, "/api/network", {"lan": True}, owner).status_code == 409


def test_a_computer_on_no_network_says_so(http, owner, monkeypatch):
    monkeypatch.setattr(network, "lan_addresses", list)
    assert "not on a network" in post(http, "/api/network", {"lan": True}, owner).json()["detail"]


@pytest.mark.skipif(sys.platform == "darwin", reason="its loopback has only one address")
def test_the_owner_opens_the_server_to_the_network_and_closes_it_again(tmp_path):
    def reachable():
        try:
            return httpx.get(f"http://127.0.0.2:{server.port}{table.path}", trust_env=False).is_success
        except httpx.TransportError:
            return False

    with Server(tmp_path, SEEDED) as server:
        table = sit_down(server.http)
        assert post(server.http, "/api/network", {"lan": True}, table.host).status_code == 401
        assert not reachable()
        for _ in range(2):
            assert ok(post(server.http, "/api/network", {"lan": True}, server.owner_key))["reach"] == "lan"
            assert reachable() and invitation(table)["links"][0]["home"] == f"http://127.0.0.2:{server.port}"
            assert ok(post(server.http, "/api/network", {"lan": False}, server.owner_key))["reach"] == "local"
            until(lambda: not reachable())
        assert server.errors() == ""

        ok(post(server.http, "/api/network", {"lan": True}, server.owner_key))
        server.kill()
        assert ok(server.start().http.get("/api/network"))["reach"] == "lan" and reachable()


def test_the_switch_is_remembered_only_on_the_network_where_it_was_turned_on(tmp_path, monkeypatch):
    (tmp_path / "lan").write_text("192.168.1.9")
    for addresses, remembered in ((["10.0.0.5", "192.168.1.9"], True), (["10.0.0.5"], False), ([], False)):
        monkeypatch.setattr(network, "lan_addresses", addresses.copy)
        assert network.Network("127.0.0.1", 1225, None, tmp_path / "lan").was_open_here() is remembered
