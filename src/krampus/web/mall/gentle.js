// What a gentle pack shows and sounds in place of anything frightening.

/** @type {Record<string, string>} */
const DRAWINGS = { krampus: "krampus-cub", "krampus-face": "krampus-cub-face", birch: "pillow" };
/** @type {Record<string, string>} */
const SOUNDS = { krampus: "giggle", growl: "giggle", hurt: "thud", maul: "thud", portal: "lullaby", lose: "lullaby" };

/**
 * @param {Mall.Components} mall
 * @param {string} drawing
 */
export const drawingIn = ({ gentle }, drawing) => (gentle && DRAWINGS[drawing]) || drawing;

/**
 * @param {Mall.Components} mall
 * @param {string} sound
 */
export const soundIn = ({ gentle }, sound) => (gentle && SOUNDS[sound]) || sound;
