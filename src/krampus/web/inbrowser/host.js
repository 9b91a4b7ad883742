// The static edition's host: its transport, and one page that shows each screen in turn while Python runs behind it.

import { BASE, go, leaveScreen } from "../navigation.js";
import { t } from "../text.js";
import { isKeptOffline, keepForOffline, showOfflineStatus } from "./offline.js";
import { runtime } from "./runtime.js";
import { showRuntimeStatus } from "./status.js";

export { readPicture } from "./pictures.js";
export { send, subscribe } from "./transport.js";

if (isKeptOffline()) runtime.start();

/** @param {MouseEvent} event */
function followLink(event) {
  const link = event.target instanceof Element ? event.target.closest("a") : null;
  const elsewhere = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
  if (!link || event.defaultPrevented || elsewhere || link.href.split("?")[0] !== BASE.href) return;
  event.preventDefault();
  go(link.href);
}

/** @type {Transport["begin"]} */
export async function begin(show) {
  async function swap() {
    leaveScreen();
    runtime.forgetAll(); // as if its page had been closed
    document.title = t("title");
    scrollTo(0, 0);
    await show();
    showOfflineStatus();
    runtime.start(); // at a first visit only now, so that the first screen has the network to itself
  }
  addEventListener("click", followLink);
  addEventListener("popstate", swap);
  showRuntimeStatus();
  keepForOffline();
  await swap();
}
