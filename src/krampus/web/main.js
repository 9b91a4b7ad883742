// Every address gets the same page, and this picks what it shows.

import { loadSprite } from "./art.js";
import { showErrorPage } from "./dialogs.js";
import { GAMES } from "./games.js";
import { currentPage, thisScreen, unlessLeft } from "./navigation.js";
import { takeFragment } from "./storage.js";
import { guardTaps } from "./taps.js";
import { loadText, t } from "./text.js";
import { begin } from "./transport/host.js";
import { isFinal } from "./transport/index.js";

async function openScreen() {
  const fragment = takeFragment();
  const { path, query } = currentPage();
  const [section, name] = path.split("/");
  if (section === "t" && query.has("review")) return (await unlessLeft(import("./review/open.js"))).openReview(name);
  if (section === "t") return (await unlessLeft(import("./table/open.js"))).openTable(name, fragment);
  if (section === "studio") return (await unlessLeft(import("./studio/page.js"))).showStudio();
  if (Object.hasOwn(GAMES, name)) {
    if (section === "new") return (await unlessLeft(import("./setup/page.js"))).showSetup(name);
    return (await unlessLeft(import("./table/open.js"))).openLesson(name);
  }
  return (await unlessLeft(import("./home/page.js"))).showHome();
}

async function show() {
  await openScreen().catch((problem) => {
    // Only a reload asks again for a module that has failed.
    const reload = isFinal(problem) ? undefined : () => location.reload();
    if (reload) addEventListener("online", reload, thisScreen());
    const unloaded = problem instanceof TypeError && /module/.test(problem.message); // in each browser's own words
    showErrorPage(t("ui.trouble"), unloaded ? t("ui.unreachable") : problem.message, reload);
  });
}

if (!document.getElementById("old-browser")) {
  guardTaps();
  addEventListener("hashchange", () => location.hash && location.reload());
  // A page that the Back button brings out of the cache would show old games.
  addEventListener("pageshow", (event) => event.persisted && location.reload());
  await Promise.all([loadText(), loadSprite()]);
  await begin(show);
}
