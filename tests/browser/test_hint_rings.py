"""Whatever a hint rings takes the hinted action. The test plays the host, so that any action can be the hinted one."""

import json
from collections import Counter
from itertools import count

import pytest

from krampus.catalog import game_of, make_bot, presenter_of
from krampus.core.game import CHANCE
from krampus.core.playout import play_out
from krampus.core.record import retell
from tests.browser.scenes import scene
from tests.scale import scaled

MALL = {"enter", "space", "attack", "leave", "rescue", "buy", "play", "give", "end"}
DEEDS = {"walk", "push", "ride", "board", "take", "eject"}
SLEIGH = {"roll", "keep", "end", *DEEDS, *(f"keep {deed}" for deed in DEEDS)}

RECORD_ACTIONS = """() => {
    const send = fetch;
    window.fetch = async (url, request) => {
        if (!String(url).endsWith('/actions')) return send(url, request);
        const {action, revision} = JSON.parse(request.body);
        window.sent.push(action);
        return Response.json({revision});
    };
}"""
# Taps whatever is uppermost at the middle of a ring, or of its lamp. Returns what was sent, and the number of places.
TAP = """async ([revision, at, expected]) => {
    const tick = () => new Promise(resolve => setTimeout(resolve));
    while (!document.querySelector(`[data-revision="${revision}"].advised`)) await tick();
    const places = document.querySelectorAll('.best-mark, .best-mark > span');
    const {x, y, width, height} = places[at].getBoundingClientRect();
    window.sent = [];
    document.elementFromPoint(x + width / 2, y + height / 2).dispatchEvent(new MouseEvent('click', {bubbles: true}));
    for (let ticks = 0; ticks < 200 && sent.length < expected; ticks++) await tick();
    return [sent, places.length];
}"""


def kind_of(actions):
    return " ".join(action.partition(":")[0] for action in actions)


def cases(game, each):
    """Positions of seeded games, each with the actions of one tap: a few of every kind, and from different turns."""
    presenter, bots, seen, turns = presenter_of(game), [make_bot(game, "casual")] * game.seats, Counter(), set()
    for number in range(12):
        for state in retell(game, play_out(game, bots, 9, number).steps):
            if game.to_act(state) == CHANCE or game.outcome(state):
                continue
            legal = [presenter.offer(state, action) for action in game.legal_actions(state)]
            for offer in legal:
                following = [[offer["id"], then["id"]] for then in offer.get("then", ()) if then["id"] != "end"]
                for actions in [[offer["id"]], *following]:
                    twins = sum(other["kind"] == offer["kind"] for other in legal) > 1
                    sort = (kind_of(actions), actions[0].count(":"), "warning" in offer, "then" in offer, twins)
                    turn = (sort, number, game.round_number(state))
                    if seen[sort] < each and turn not in turns:
                        seen[sort] += 1
                        turns.add(turn)
                        yield {"view": presenter.view(state), "legal": legal, "to_act": game.to_act(state)}, actions


@pytest.mark.parametrize(("name", "kinds"), [("mall-fight", MALL), ("sleigh-cargo", SLEIGH)], ids=["mall", "sleigh"])
def test_every_ring_takes_the_hinted_action_with_no_question(visit, name, kinds):
    visitor, sockets, updates = visit("phone"), [], []

    def listen(socket):
        def relay(message):
            if "view" in (fields := json.loads(message)):
                updates.append(fields)
            socket.send(message)

        sockets.append(socket)
        socket.connect_to_server().on_message(relay)

    visitor.page.route_web_socket("**/events", listen)
    page = visitor.sit_at(name)
    page.evaluate(RECORD_ACTIONS)
    words, revisions, tried = {"key": "do.end"}, count(10_000, 10), set()
    for position, actions in cases(game_of(scene(name)), scaled(1, 25)):
        best, *following = ({"id": action, "text": words, "chance": 0.5, "close": True} for action in actions)
        hint = {"type": "hint", "seat": position["to_act"], "exact": False, "reason": words, "options": [best]}
        hint["next"] = following[0] if following else None
        for at in count():
            revision = next(revisions)
            sockets[-1].send(json.dumps(updates[-1] | position | {"revision": revision, "components": None}))
            sockets[-1].send(json.dumps(hint | {"revision": revision}))
            sent, places = page.evaluate(TAP, [revision, at, len(actions)])
            assert sent == actions, at
            if at + 1 == places:
                break
        tried.add(kind_of(actions))
    assert tried == kinds
