// Quiet sounds, made on the spot from oscillators.

import { readStored, store } from "./storage.js";

/** Each note is [start in s, length in s, pitch in Hz, final pitch, wave]. @type {Record<string, Note[]>} */
const SOUNDS = {
  dice: [0, 0.07, 0.15, 0.26].map((at, bounce) => [at, 0.03, 900 - 130 * bounce, 300, "triangle"]),
  step: [[0, 0.07, 220, 160, "triangle"]],
  card: [[0, 0.12, 300, 700, "triangle"]],
  hit: [[0, 0.18, 330, 70, "sawtooth"]],
  hurt: [[0, 0.3, 200, 110, "square"]],
  maul: [0, 0.16].map((at) => [at, 0.3, 200 - 200 * at, 80, "square"]),
  thud: [[0, 0.16, 170, 70, "triangle"]],
  knock: [0, 0.13, 0.26].map((at) => [at, 0.06, 190, 90, "square"]),
  clang: [620, 930, 1490].map((pitch) => [0, 0.4, pitch, pitch, "triangle"]),
  swipe: [[0, 0.2, 1800, 250, "sawtooth"]],
  growl: [62, 69].map((pitch) => [0, 0.55, pitch * 1.4, pitch, "sawtooth"]),
  giggle: melody([988, 880, 988, 784], 0.06),
  lullaby: melody([659, 523, 587, 392], 0.24),
  spring: [[0, 0.45, 140, 900, "triangle"]],
  portal: [[0, 1.1, 500, 50, "sawtooth"]],
  krampus: [110, 155].map((pitch) => [0, 0.7, pitch, pitch * 0.9, "triangle"]),
  bell: [196, 392, 466, 784].map((pitch) => [0, 1.8, pitch, pitch, "sine"]),
  jingle: [0, 0.09, 0.18].map((at) => [at, 0.12, 2100, 2000, "sine"]),
  drumroll: [0, 1, 2, 3, 4, 5].map((tap) => [tap * 0.06, 0.05, 150, 110, "triangle"]),
  hurrah: melody([523, 784, 1047], 0.06),
  chains: [
    [1.25, 0.4, 130, 45, "square"],
    ...rattle(1.6, 9),
    [2.65, 0.25, 190, 60, "square"],
    [2.65, 0.5, 930, 930, "triangle"],
  ],
  eruption: [[0, 1.2, 45, 70, "sawtooth"], [1, 1.6, 90, 900, "triangle"], ...rattle(1.2, 6)],
  roar: [[0.5, 1.5, 98, 58, "sawtooth"], [0.5, 1.5, 139, 78, "sawtooth"], ...rattle(0.1, 6)],
  turn: melody([660, 880], 0.1),
  gift: melody([784, 988, 1319], 0.09),
  win: melody([523, 659, 784, 1047, 784, 1047], 0.16),
  lose: melody([330, 311, 294, 196], 0.35),
};
/** @typedef {[number, number, number, number, OscillatorType]} Note */

/**
 * @param {number[]} pitches
 * @param {number} gap
 * @returns {Note[]}
 */
function melody(pitches, gap) {
  return pitches.map((pitch, at) => [at * gap, gap * 2.5, pitch, pitch, "sine"]);
}

/**
 * @param {number} start
 * @param {number} links
 * @returns {Note[]}
 */
function rattle(start, links) {
  return Array.from({ length: links }, (_, at) => [start + at * 0.09, 0.05, 1500 + 370 * (at % 3), 1300, "triangle"]);
}

/** @type {AudioContext | undefined} */
let audio;
// Browsers allow sound only after a touch or a key.
for (const kind of ["click", "keydown"]) {
  addEventListener(kind, () => isMuted() || wake(), { capture: true });
}

function wake() {
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume();
}

export function isMuted() {
  return readStored("muted", false);
}

export function toggleMute() {
  store("muted", !isMuted());
  if (!isMuted()) wake();
}

/** @param {string} name */
export function sound(name) {
  // A suspended context keeps its notes, and would play them all at once.
  if (audio?.state !== "running" || isMuted()) return;
  for (const [at, length, pitch, finalPitch, type] of SOUNDS[name]) {
    const start = audio.currentTime + at;
    const tone = new OscillatorNode(audio, { type });
    const volume = new GainNode(audio, { gain: 0 });
    tone.frequency.setValueAtTime(pitch, start).exponentialRampToValueAtTime(finalPitch, start + length);
    volume.gain
      .setValueAtTime(0, start)
      .linearRampToValueAtTime(type === "sine" || type === "triangle" ? 0.06 : 0.025, start + 0.008)
      .exponentialRampToValueAtTime(0.0005, start + length);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}
