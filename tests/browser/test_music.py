"""The carol: its notes and levels as they are rendered, and when it is heard."""

import numpy as np
import pytest
from playwright.sync_api import expect

from scripts.carol import decibels, open_music, render
from tests.browser.family import press
from tests.browser.hosts import both_hosts_if_full
from tests.scale import scaled

RATE = 24_000
# Stille Nacht in C, a bar to a string: each note at the eighth on which it starts.
MELODY = [
    *["G5@0 A5@1.5 G5@2 E5@3"] * 2,
    "D6@0 D6@2 B5@3",
    "C6@0 C6@2 G5@3",
    *["A5@0 A5@2 C6@3 B5@4.5 A5@5", "G5@0 A5@1.5 G5@2 E5@3"] * 2,
    "D6@0 D6@2 F6@3 D6@4.5 B5@5",
    "C6@0 E6@3",
    "C6@0 G5@1.5 E5@2 G5@3 F5@4.5 D5@5",
    "C5@0",
]
NOTES = [
    (bar, float(note[3:]), "C D EF G A B".index(note[0]) + 12 * (int(note[1]) + 1))
    for bar, notes in enumerate(MELODY)
    for note in notes.split()
]
EFFECT_PEAK = 0.06  # of one note of a sound effect
# The sound effects are oscillators, so every buffer that starts is a note of the carol.
LISTEN = """const {start} = AudioBufferSourceNode.prototype;
AudioBufferSourceNode.prototype.start = function (at) { window.carol = this.context; start.call(this, at); };"""


@pytest.fixture(scope="module")
def music(browser):
    yield (page := open_music(browser))
    page.close()


def heard_pitches(samples, starts):
    """At each note of the melody, the pitch above the accompaniment that grows most, as a MIDI number."""
    lengths = np.diff(starts[:12])
    size, hertz = RATE // 6, np.fft.rfftfreq(RATE, 1 / RATE)
    padded = np.pad(samples, (size, 0))
    for bar, eighth, _ in NOTES:
        due = size + int(RATE * (starts[bar] + eighth * lengths[min(bar, 10)] / 6))
        before, after = (abs(np.fft.rfft(padded[at : at + size] * np.hanning(size), RATE)) for at in (due - size, due))
        yield 69 + 12 * np.log2(hertz[np.argmax((after - 0.5 * before) * (hertz > 480))] / 440)


@pytest.mark.parametrize(
    ("tension", "flattened", "cents_out"),
    [(0, "", (0, 5)), (0.45, "A", (0, 8)), (0.7, "AE", (8, 25)), (0.9, "AED", (15, 45))],
)
def test_it_plays_stille_nacht_ever_darker_and_further_out_of_tune(music, tension, flattened, cents_out):
    written = np.array([pitch - ("C D EF G A B"[pitch % 12] in flattened) for *_, pitch in NOTES])
    heard = np.array(list(heard_pitches(*render(music, tension, rate=RATE))))
    assert heard.round().tolist() == written.tolist()
    assert cents_out[0] <= 100 * abs(heard - written).max() <= cents_out[1]


@pytest.mark.parametrize("tension", scaled([1], [0, 0.5, 1]))
@pytest.mark.parametrize("verse", scaled([4], range(21)))  # the fifth has the most voices
def test_it_stays_under_the_sound_effects_has_no_clicks_and_rests(music, tension, verse):
    samples, starts = render(music, tension, range(verse, verse + 1), 48_000)
    assert 0.015 < abs(samples).max() < EFFECT_PEAK
    assert -50 < decibels(samples[: int(48_000 * starts[11])].std()) < -38
    # A click is a step, which six differences make ten times as large, while they all but remove the notes.
    assert abs(np.diff(samples, 6)).max() < 0.02
    assert abs(samples[-24_000:]).max() < 0.001


def test_the_spring_drags_toward_midnight_and_21_verses_all_differ(music):
    verses = """async tension => {
        const {barOfCarol} = await import('/score.js');
        const bars = [...Array(12).keys()];
        return [...Array(21).keys()].map(verse => bars.map(at => barOfCarol(12 * verse + at, tension)));
    }"""
    calm, late = (music.evaluate(verses, tension) for tension in (0, 1))
    assert late[0][0]["seconds"] > 1.3 * calm[0][0]["seconds"]
    assert sum(bar["seconds"] for verse in calm for bar in verse) > 19 * 60
    assert len({str([bar["notes"] for bar in verse]) for verse in calm}) == 21


@both_hosts_if_full
def test_it_waits_for_a_tap_and_falls_silent_when_it_should(visit, host):
    visitor = visit()
    visitor.context.add_init_script(LISTEN)
    page = visitor.sit_at("sleigh-start")

    def becomes(state):
        while page.evaluate("window.carol?.state") != state:
            assert next(patience), f"the carol is not {state}"
            page.wait_for_timeout(50)

    def hide(hidden):
        page.evaluate(
            f"""Object.defineProperty(document, 'hidden', {{value: {hidden}, configurable: true}});
            document.dispatchEvent(new Event('visibilitychange'))"""
        )

    patience = iter(range(1200, -1, -1))
    assert page.evaluate("window.carol") is None
    press(page, "Menu")
    becomes("running")
    for off, on in [("Mute the sound", "Turn the sound on"), ("Mute the music", "Turn the music on")]:
        press(page, off)
        becomes("suspended")
        page.get_by_role("button", name=on).press("Enter")
        becomes("running")
    hide("true")
    becomes("suspended")
    hide("false")
    becomes("running")
    if host == "site":  # where the page outlasts the table
        page.locator("dialog a.gold").click()
        becomes("suspended")
        page.go_back()
        press(page, "Menu")
    press(page, "Mute the music")
    page.reload()
    press(page, "Menu")
    expect(page.get_by_role("button", name="Turn the music on")).to_be_visible()
    assert page.evaluate("window.carol") is None
