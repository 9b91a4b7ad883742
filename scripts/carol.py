"""Render the music-box carol to WAV files, one for each tension, with the page's own code in Chromium.

Run it from the checkout, with the Python that `scripts/test` set up: python -m scripts.carol DIR
"""

import argparse
import base64
import wave
from pathlib import Path

import numpy as np
from playwright.sync_api import sync_playwright

import krampus
from tests.browser.visitor import launch

MUSIC = Path(krampus.__file__).parent / "web" / "music"
RATE = 44_100
BARS = 12  # in a verse

_RENDER = """async ({tension, from, to, rate}) => {
    const [{barOfCarol}, {makeComb}] = await Promise.all([import('/score.js'), import('/comb.js')]);
    const bars = Array.from({length: to - from}, (_, at) => barOfCarol(from + at, tension));
    const starts = [0];
    for (const {seconds} of bars) starts.push(starts.at(-1) + seconds);
    const audio = new OfflineAudioContext(1, Math.ceil(starts.at(-1) * rate), rate), play = makeComb(audio.destination);
    // Bar by bar, as in the page: every note that is waiting costs time.
    play(bars[0].notes, 0);
    bars.forEach(({notes}, at) => at && audio.suspend(starts[at] - 0.5).then(() => {
        play(notes, starts[at]);
        audio.resume();
    }));
    const reader = new FileReader();
    reader.readAsDataURL(new Blob([(await audio.startRendering()).getChannelData(0)]));
    await new Promise(done => (reader.onload = done));
    return {starts, samples: reader.result.split(',')[1]};
}"""


def open_music(browser):
    """A page that can import the music's modules, with no server."""
    page = browser.new_page()
    page.route("**/", lambda route: route.fulfill(content_type="text/html", body=""))
    page.route("**/*.js", lambda route: route.fulfill(path=MUSIC / route.request.url.rsplit("/", 1)[1]))
    page.goto("http://localhost/")
    return page


def render(page, tension, verses=range(1), rate=RATE):
    """The samples, and the second at which each bar starts. Each verse is followed by its rest."""
    bars = {"from": verses.start * BARS, "to": verses.stop * BARS}
    made = page.evaluate(_RENDER, {"tension": tension, "rate": rate, **bars})
    return np.frombuffer(base64.b64decode(made["samples"]), np.float32), made["starts"]


def decibels(level):
    return 20 * np.log10(level)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--tensions", type=float, nargs="+", default=[0, 0.45, 0.7, 1], help="each from 0 to 1")
    parser.add_argument("--verses", type=int, default=2)
    parser.add_argument("--gain", type=float, default=1, help="1 is as quiet as in the game")
    arguments = parser.parse_args()
    arguments.folder.mkdir(parents=True, exist_ok=True)
    with sync_playwright() as playwright:
        page = open_music(launch(playwright))
        for tension in arguments.tensions:
            samples = render(page, tension, range(arguments.verses))[0] * arguments.gain
            path = arguments.folder / f"carol-{tension:g}.wav"
            with wave.open(str(path), "wb") as file:
                file.setparams((1, 2, RATE, 0, "NONE", ""))
                file.writeframes((samples.clip(-1, 1) * 32767).round().astype("<i2").tobytes())
            peak, rms = decibels(abs(samples).max()), decibels(samples.std())
            print(f"{path}: {len(samples) / RATE:.0f} s, peak {peak:.1f} dBFS, RMS {rms:.1f} dBFS")


if __name__ == "__main__":
    main()
