// Every address gets the same page, and this picks what it shows.

import { loadSprite } from "./art.js";
import { h } from "./dom.js";
import { takeOwnerKey } from "./memory.js";
import { loadText, t } from "./text.js";

async function show() {
  const [, section, name] = location.pathname.split("/");
  if (section === "t") return (await import("./table/open.js")).openTable(name);
  if (name === "mall" || name === "sleigh") {
    if (section === "new") return (await import("./pages/setup.js")).showSetup(name);
    return (await import("./table/open.js")).openLesson(name);
  }
  return (await import("./pages/home.js")).showHome();
}

takeOwnerKey();
addEventListener("hashchange", () => takeOwnerKey() && location.reload());
// A page that the Back button brings out of the cache would show old games.
addEventListener("pageshow", (event) => event.persisted && location.reload());
await Promise.all([loadText(), loadSprite()]);
await show().catch((problem) => {
  const home = h("a.gold", { href: "/" }, t("ui.home"));
  document.querySelector("main")?.remove();
  document.body.append(h("main.trouble", {}, h("h1", {}, t("ui.trouble")), h("p", {}, problem.message), home));
});
