// When the music-box carol plays. Its notes and its sound are in music/.

import { find } from "./dom.js";
import { makeComb } from "./music/comb.js";
import { barOfCarol } from "./music/score.js";
import { isMuted } from "./sound.js";
import { readStored, store } from "./storage.js";

const TICK_MS = 250;
const AHEAD_SECONDS = 0.8;
const FADE_SECONDS = 0.4;

/** It has a context of its own, whose clock stops while it is silent, so the carol goes on from where it was. */
class MusicBox {
  #audio = new AudioContext({ latencyHint: "playback" });
  #volume = new GainNode(this.#audio, { gain: 0 });
  #play = makeComb(this.#volume);
  #bars = 0;
  #nextBarAt = 0;
  #sounding = false;
  #silentAt = 0;

  constructor() {
    this.#audio.addEventListener("statechange", update);
    this.#volume.connect(this.#audio.destination);
  }

  /** Returns whether it needs to be called again. @param {number | null} tension null for silence */
  run(tension) {
    const { currentTime: now, state } = this.#audio;
    if (this.#sounding !== (tension !== null)) {
      this.#sounding = tension !== null;
      this.#volume.gain.setTargetAtTime(Number(this.#sounding), now, FADE_SECONDS / 6);
      this.#silentAt = now + FADE_SECONDS;
    }
    if (tension === null) {
      if (state === "running" && now >= this.#silentAt) this.#audio.suspend();
      return state === "running";
    }
    if (state !== "running") this.#audio.resume().catch(() => {}); // the next tap tries again
    if (this.#nextBarAt < now + AHEAD_SECONDS) {
      const start = this.#nextBarAt > now ? this.#nextBarAt : now + FADE_SECONDS;
      const { notes, seconds } = barOfCarol(this.#bars++, tension);
      this.#play(notes, start);
      this.#nextBarAt = start + seconds;
    }
    return true;
  }
}

/** Made by the first touch or key, as browsers allow no sound before. @type {MusicBox | undefined} */
let box;
/** @type {{tension: number | null, table: HTMLElement | null}} */
let asked = { tension: null, table: null };
let timer = 0;

function update() {
  const { tension, table } = asked;
  const heard = table?.isConnected && table.dataset.screen !== "controller" && !document.hidden;
  clearTimeout(timer);
  if (box?.run(heard && !isMuted() && !isMusicMuted() ? tension : null)) timer = setTimeout(update, TICK_MS);
}

function wake() {
  if (!isMuted() && !isMusicMuted()) box ??= new MusicBox();
  update();
}

// As it bubbles, so after any tap that turns the sound on.
for (const kind of ["click", "keydown"]) addEventListener(kind, wake);
document.addEventListener("visibilitychange", update);

/** It plays until the table that is on show leaves the page. @param {number | null} tension from 0 to 1, or null for silence */
export function playMusic(tension) {
  asked = { tension, table: find("main[data-screen]") };
  update();
}

export function isMusicMuted() {
  return readStored("music-muted", false);
}

export function toggleMusic() {
  store("music-muted", !isMusicMuted());
  wake();
}
