// "Stille Nacht" (Franz Xaver Gruber, Oberndorf, 1818), which is in the public domain, as it is usually sung today.
// The arrangement is our own. Pitches are degrees of the scale, from 0 for the keynote, so that the mode can change.

/**
 * `at` and `until` are in seconds from the start of its bar, `pitch` is a MIDI number with a fraction, and `sag` is how
 * many semitones it loses as it rings.
 * @typedef {{at: number, until: number, pitch: number, sag: number, volume: number}} Note
 */

/** A bar of 6/8 to a line, with the roots of its two chords. @type {[string, number, number][]} */
const SCORE = [
  ["4:1.5 5:.5 4:1 2:3", 0, 0],
  ["4:1.5 5:.5 4:1 2:3", 0, 0],
  ["8:2 8:1 6:3", -3, -3],
  ["7:2 7:1 4:3", 0, 0],
  ["5:2 5:1 7:1.5 6:.5 5:1", -4, -4],
  ["4:1.5 5:.5 4:1 2:3", 0, 0],
  ["5:2 5:1 7:1.5 6:.5 5:1", -4, -4],
  ["4:1.5 5:.5 4:1 2:3", 0, 0],
  ["8:2 8:1 10:1.5 8:.5 6:1", -3, -3],
  ["7:3 9:3", 0, 0],
  ["7:1.5 4:.5 2:1 4:1.5 3:.5 1:1", 0, -3],
  ["0:6", 0, 0],
];
const BARS = SCORE.length;

/** Each from a tension on: major, then with a flat sixth, then minor, and at last with a flat second too. */
const MODES = [
  { from: 0.85, semitones: [0, 1, 3, 5, 7, 8, 11] },
  { from: 0.6, semitones: [0, 2, 3, 5, 7, 8, 11] },
  { from: 0.35, semitones: [0, 2, 4, 5, 7, 8, 11] },
  { from: 0, semitones: [0, 2, 4, 5, 7, 9, 11] },
];
const EIGHTH_SECONDS = 0.42;
const OCTAVE = 7;

// These lists differ in length, so that a verse comes back in the same key only after 21.
const KEYNOTES = [72, 74, 70]; // C, Gruber's own D, and B flat
const RESTS_SECONDS = [14, 26, 18, 38];
/** @type {(keyof typeof PARTS)[][]} */
const VERSES = [
  ["tune", "bass", "rocking"],
  ["tune", "second", "bass"],
  ["bass", "rocking", "stars"],
  ["tune"],
  ["tune", "second", "bass", "rocking"],
  ["lowTune", "stars"],
  ["tune", "bass"],
];

/** @typedef {{tune: number[][], chordAt: (eighth: number) => number, isLast: boolean}} Bar */
/** Each gives [eighth, degree, volume] for its notes in a bar. @satisfies {Record<string, (bar: Bar) => number[][]>} */
const PARTS = {
  tune: ({ tune }) => tune.map(([at, degree]) => [at, degree, at % 3 ? 0.8 : 1]),
  lowTune: ({ tune }) => tune.map(([at, degree]) => [at, degree - OCTAVE, at % 3 ? 0.8 : 1]),
  // A third below, but a sixth below the keynote, whose third is not in its own chord.
  second: ({ tune, chordAt }) =>
    tune.map(([at, degree]) => [at + 0.04, degree - (degree % OCTAVE === 0 && chordAt(at) === 0 ? 5 : 2), 0.4]),
  bass: ({ chordAt }) => (chordAt(3) === chordAt(0) ? [0] : [0, 3]).map((at) => [at, chordAt(at) - OCTAVE, 0.5]),
  rocking: ({ chordAt, isLast }) =>
    (isLast ? [1, 2, 3] : [1, 2, 3, 4, 5])
      .filter((at) => at !== 3 || chordAt(3) === chordAt(0))
      .map((at) => [at, chordAt(at) - OCTAVE + (chordAt(at) ? [0, 4, 7, 9, 7, 4] : [0, 2, 4, 7, 4, 2])[at], 0.27]),
  stars: ({ chordAt, isLast }) =>
    (isLast ? [4] : [4, 5]).map((at) => [at, chordAt(at) + OCTAVE + (at === 4 ? 4 : 2), 0.3]),
};

/** From -1 to 1, and always the same for one number. @param {number} seed */
const scatter = (seed) => ((Math.abs(Math.sin(seed * 12.9898)) * 43758.5453) % 2) - 1;

/**
 * One bar, and the seconds until the next, which after a verse include a rest.
 * @param {number} count how many bars have gone before
 * @param {number} tension from 0 to 1
 * @returns {{notes: Note[], seconds: number}}
 */
export function barOfCarol(count, tension) {
  const [verse, place] = [Math.floor(count / BARS), count % BARS];
  const [written, ...chords] = SCORE[place];
  const { semitones } = MODES.find(({ from }) => tension >= from) ?? MODES[MODES.length - 1];
  const wear = Math.max(0, (tension - 0.25) / 0.75) ** 2;
  const isLast = place === BARS - 1;

  // The spring slows at each close. A worn one is slower throughout, and catches between eighths.
  const pace = EIGHTH_SECONDS * (1 + 0.4 * wear) * (place >= BARS - 2 ? 1.12 : 1);
  /** @param {number} eighth */
  const timeOf = (eighth) => pace * (eighth + 0.22 * wear * Math.sin((Math.PI * eighth) / 3) * scatter(count + 1));
  /** @param {number} degree */
  function pitchOf(degree) {
    const octave = Math.floor(degree / OCTAVE);
    const tooth = KEYNOTES[verse % KEYNOTES.length] + 12 * octave + semitones[degree - OCTAVE * octave];
    return tooth + 0.3 * wear * scatter(tooth); // each tooth of the comb is out in its own way
  }

  let eighths = 0;
  const tune = written.split(" ").map((step) => {
    const [degree, length] = step.split(":").map(Number);
    eighths += length;
    return [eighths - length, degree];
  });
  const bar = { tune, isLast, chordAt: (/** @type {number} */ eighth) => chords[eighth < 3 ? 0 : 1] };
  const notes = VERSES[verse % VERSES.length]
    .flatMap((part) => PARTS[part](bar))
    .map(([eighth, degree, volume]) => {
      // The low teeth ring for long, and would muddy the next chord.
      const until = timeOf(isLast ? 12 : eighth < 3 && chords[0] !== chords[1] ? 3 : 6);
      return { at: timeOf(eighth), until, pitch: pitchOf(degree), sag: 0.5 * wear, volume };
    });
  const rest = isLast ? RESTS_SECONDS[verse % RESTS_SECONDS.length] * (1 - 0.7 * tension) : 0;
  return { notes, seconds: timeOf(6) + rest };
}
