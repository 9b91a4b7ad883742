// How a game of the mall opens.

/** @type {NonNullable<Board<MallState>["opening"]>} */
export function opening(_state) {
  return undefined;
}
