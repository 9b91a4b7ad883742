// Opening a review: waiting for the server to make it, which may take a while.

import { request } from "../api.js";
import { art, loadStyle } from "../art.js";
import { h } from "../dom.js";
import { loadBoard } from "../table/open.js";
import { say, setPlayers, t } from "../text.js";
import { ReviewPage } from "./page.js";

const POLL_MS = 1500;
const TIMEOUT_MS = 300_000;

/**
 * The table with its own pack's cards, which only its socket sends.
 * @param {string} id
 * @returns {Promise<Update>}
 */
function fetchTable(id) {
  return new Promise((resolve, reject) => {
    const socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}/api/tables/${id}/events`);
    socket.onclose = () => reject(new Error(t("ui.unreachable")));
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      if (message.status) reject(new Error(say(message.text)));
      else resolve(message);
      socket.close();
    };
  });
}

/**
 * @param {string} id
 * @param {() => void} onSolving
 * @returns {Promise<Review>}
 */
async function fetchReview(id, onSolving) {
  for (;;) {
    /** @type {Review | {solving: true}} */
    const answer = await request("GET", `/tables/${id}/review`, { timeout: TIMEOUT_MS });
    if ("frames" in answer) return answer;
    onSolving();
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
}

/** @param {string} id */
export async function openReview(id) {
  const styles = ["coach/coach.css", "review/graph.css", "review/report.css", "review/review.css"].map(loadStyle);
  const [table] = await Promise.all([fetchTable(id), ...styles]);
  setPlayers(table.seats);
  document.title = `${t("ui.review")} · ${t(`title.${table.game}`)}`;
  const status = h("p", { role: "status" }, t("ui.review.waiting"));
  const back = h("a.plain", { href: `/t/${id}` }, t("ui.go_back"));
  const waiting = h("main.error-page.loading", {}, art("angel"), h("h1", {}, t("ui.review")), status, back);
  document.body.append(waiting);
  const solving = () => {
    if (status.textContent !== t("ui.review.solving")) status.textContent = t("ui.review.solving");
  };
  const [review, board] = await Promise.all([fetchReview(id, solving), loadBoard(table.game)]);
  waiting.remove();
  new ReviewPage(board, table, review);
}
