// What teammates say and plan, and what a person can answer.

/**
 * What the team has to say to this screen, in at most two short lines.
 * @param {MallState} _state
 * @returns {Child}
 */
export function drawTalk(_state) {
  return null;
}

/**
 * Small marks for those who are heading to a store.
 * @param {MallState} _state
 * @param {number} _store
 * @returns {Child}
 */
export function drawHeadings(_state, _store) {
  return null;
}

/**
 * One round button, which opens the answers, or rattles the portal.
 * @param {MallState} _state
 * @returns {Child}
 */
export function drawCall(_state) {
  return null;
}

/** @type {NonNullable<Board<MallState>["command"]>} */
export function answerTeam(_state, _name) {
  return undefined;
}
