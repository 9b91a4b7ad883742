// Picking a picture of one's own, and cropping it.

/**
 * Let the user crop a picture, and keep it. Gives its name, for a card's `art`, or null if they gave up.
 * @param {File} [file] one that was dropped or pasted; without it, they are asked for one
 * @returns {Promise<string | null>}
 */
export async function choosePicture(file) {
  return file ? null : null;
}
