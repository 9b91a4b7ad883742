// Keeping the site for use offline, and taking an update when no game is on show.

import { find, h, update } from "../dom.js";
import { BASE } from "../navigation.js";
import { t } from "../text.js";
import { runtime } from "./runtime.js";

const HEAD_START_MS = 2500; // for the first moves, before the rest of the site is fetched

/** Absent on plain http, and where storage is blocked. @type {ServiceWorkerContainer | undefined} */
let workers;
try {
  workers = navigator.serviceWorker;
} catch {}
/** @type {ServiceWorkerRegistration | undefined} */
let registration;
let failed = false;

/** A browser tries again, and looks for an update, each time that this is called. */
async function register() {
  try {
    registration = await workers?.register(new URL("service-worker.js", BASE));
    await registration?.update();
    const { installing } = registration ?? {};
    installing?.addEventListener("statechange", () => {
      failed = installing.state === "redundant";
      refresh();
    });
    failed = false;
  } catch {
    failed = true;
  }
  refresh();
}

function refresh() {
  const place = find(".offline-status");
  if (!place) return;
  const state = !workers
    ? "never"
    : registration?.active || workers.controller
      ? "ready"
      : failed
        ? "failed"
        : "fetching";
  const again = state === "failed" && h("button.plain", { onclick: register }, t("ui.try_again"));
  place.dataset.offline = state;
  update(place, [h("p", {}, t(`ui.offline.${state}`)), again]);
  const idle = !runtime.hasUnsaved && !find("dialog");
  if (idle) registration?.waiting?.postMessage("update");
}

export const isKeptOffline = () => Boolean(workers?.controller);

/** Call it when a screen has been drawn. Only the home page has a place for it. */
export function showOfflineStatus() {
  if (!find(".offline-status")) return;
  refresh();
  if (registration || workers?.controller) register();
}

export function keepForOffline() {
  let controlled = isKeptOffline();
  workers?.addEventListener("controllerchange", () => {
    if (controlled) location.reload(); // this page's version is gone
    controlled = true;
    refresh();
  });
  addEventListener("online", register);
  runtime.settled.then(() => setTimeout(register, HEAD_START_MS));
}
