// A guided game. The server has played its script through the real rules, and this hands it out a step at a time.

import { noteLesson } from "../home/results.js";
import { storeLessonPiece } from "../storage.js";
import { say } from "../text.js";
import { ask } from "../transport/index.js";

/**
 * @param {string} game
 * @returns {Promise<Connection>}
 */
export async function lessonConnection(game) {
  const { messages } = await ask("GetLesson", { game });
  for (const seat of messages.flatMap(({ seats }) => seats)) seat.name = seat.label = say(seat.label);
  let at = 0;
  /** @type {(message: Api.Update) => void} */
  let deliver = () => {};
  return {
    tokens: { id: "", host_token: null, tokens: messages[0].seats.map((seat) => (seat.bot ? null : "lesson")) },
    connect(listener) {
      deliver = listener;
      deliver(messages[0]);
    },
    async act() {
      at += 1;
      if (messages[at].outcome) {
        noteLesson(game);
        storeLessonPiece(game, messages[at].seats.find(({ bot }) => !bot)?.piece);
      }
      deliver(messages[at]);
      return messages[at];
    },
    why: async () => ({ key: "lesson.follow" }),
    history: async () => ({ revision: -1, log: [], luck: [] }), // a lesson is always seen from its start
    hold() {},
    skip() {},
  };
}
