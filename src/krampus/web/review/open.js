// Opening a review: waiting for the server to make it, which may take a while.

import { art, loadStyle } from "../art.js";
import { h, update } from "../dom.js";
import { GAMES } from "../games.js";
import { pageUrl } from "../navigation.js";
import { setPlayers, t } from "../text.js";
import { ask, subscribe } from "../transport/index.js";
import { ReviewPage } from "./page.js";

const POLL_MS = 1500;

/**
 * The table with its own pack's cards, which only a subscription sends.
 * @param {string} id
 * @returns {Promise<Api.Update>}
 */
function fetchTable(id) {
  return new Promise((resolve, reject) => {
    const subscription = subscribe(id, {
      onUpdate(table) {
        subscription.close();
        resolve(table);
      },
      onError(message) {
        subscription.close();
        reject(new Error(message));
      },
    });
  });
}

/**
 * @param {string} id
 * @param {() => void} onSolving
 */
async function fetchReview(id, onSolving) {
  for (;;) {
    const answer = await ask("GetReview", { table: id });
    if ("frames" in answer) return answer;
    onSolving();
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
}

/** @param {string} id */
export async function openReview(id) {
  const styles = ["coach/coach.css", "review/graph.css", "review/report.css", "review/review.css"].map(loadStyle);
  const [table] = await Promise.all([fetchTable(id), ...styles]);
  await loadStyle(`${table.game}/coach.css`);
  setPlayers(table.seats);
  document.title = `${t("ui.review")} · ${t(`title.${table.game}`)}`;
  const status = h("p", { role: "status" }, t("ui.review.waiting"));
  const back = h("a.plain", { href: pageUrl(`t/${id}`) }, t("ui.go_back"));
  const waiting = h("main.error-page.loading", {}, art("angel"), h("h1", {}, t("ui.review")), status, back);
  document.body.append(waiting);
  const solving = () => update(status, t("ui.review.solving"));
  const [review, board] = await Promise.all([fetchReview(id, solving), GAMES[table.game].loadBoard()]);
  waiting.remove();
  new ReviewPage(board, table, review);
}
