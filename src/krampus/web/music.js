// The music-box carol.

/** @param {number | null} _tension from 0 to 1, or null for silence */
export function playMusic(_tension) {}
