// Every address gets the same page, and this picks what it shows.

import { loadSprite } from "./art.js";
import { showTrouble } from "./dialogs.js";
import { takeArrival } from "./memory.js";
import { loadText, t } from "./text.js";

async function show() {
  const [, section, name] = location.pathname.split("/");
  if (section === "t" && location.search === "?review") return (await import("./coach/open.js")).openReview(name);
  if (section === "t") return (await import("./table/open.js")).openTable(name, arrival);
  if (name === "mall" || name === "sleigh") {
    if (section === "new") return (await import("./pages/setup.js")).showSetup(name);
    return (await import("./table/open.js")).openLesson(name);
  }
  return (await import("./pages/home.js")).showHome();
}

const arrival = takeArrival();
addEventListener("hashchange", () => location.hash && location.reload());
// A page that the Back button brings out of the cache would show old games.
addEventListener("pageshow", (event) => event.persisted && location.reload());
await Promise.all([loadText(), loadSprite()]);
await show().catch((problem) => showTrouble(t("ui.trouble"), problem.message));
