// The sound of a music box: one plucked steel tooth, worked out once and played at any pitch.

const [PITCH, HERTZ, SECONDS] = [69, 440, 4];
/** [multiple of the pitch, strength, seconds to fall to 1/e]. A bar that is fixed at one end rings at 6.27 too. */
const PARTIALS = [
  [1, 1, 0.9],
  [2, 0.14, 0.45],
  [3, 0.04, 0.25],
  [6.27, 0.12, 0.07],
];
const ATTACK_SECONDS = 0.004;
const DAMPING_SECONDS = 0.25;
/** Of a full note. The sound effects' notes have 0.06. */
const LEVEL = 0.018;

/**
 * Gives a function that plays a bar's notes from a time on the context's clock.
 * @param {AudioNode} output of a live context or an offline one
 */
export function makeComb(output) {
  const { context } = output;
  const { sampleRate } = context;
  const buffer = context.createBuffer(1, SECONDS * sampleRate, sampleRate);
  const samples = buffer.getChannelData(0);
  for (const [multiple, strength, fall] of PARTIALS) {
    for (let at = 0; at < Math.min(samples.length, 10 * fall * sampleRate); at++) {
      const time = at / sampleRate;
      const edges = Math.min(1, time / ATTACK_SECONDS, SECONDS - time); // or it would click
      samples[at] += edges * strength * Math.exp(-time / fall) * Math.sin(2 * Math.PI * HERTZ * multiple * time);
    }
  }

  return (/** @type {import("./score.js").Note[]} */ notes, /** @type {number} */ start) => {
    for (const { at, until, pitch, sag, volume } of notes) {
      const rate = 2 ** ((pitch - PITCH) / 12);
      const tooth = new AudioBufferSourceNode(context, { buffer, playbackRate: rate });
      tooth.playbackRate
        .setValueAtTime(rate, start + at)
        .linearRampToValueAtTime(rate * 2 ** (-sag / 12), start + at + 2);
      const damper = new GainNode(context, { gain: LEVEL * volume });
      damper.gain.setTargetAtTime(0, start + until, DAMPING_SECONDS);
      tooth.connect(damper).connect(output);
      tooth.start(start + at);
      tooth.stop(start + until + 8 * DAMPING_SECONDS);
    }
  };
}
