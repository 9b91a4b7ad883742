// Handing an address to another device: its QR code, a Copy button, and the switch that lets devices in at all.

import { icon, picture } from "../art.js";
import { notify } from "../dialogs.js";
import { h, svg } from "../dom.js";
import { ownerKey } from "../storage.js";
import { t } from "../text.js";
import { ask } from "../transport/index.js";

const QUIET_ZONE = 4; // modules, as the standard asks

/** @param {string[]} rows */
export function qrCode(rows) {
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map(({ index, 0: run }) => `M${index} ${y}h${run.length}v1h-${run.length}z`),
  );
  const side = rows.length + 2 * QUIET_ZONE;
  const viewBox = `${-QUIET_ZONE} ${-QUIET_ZONE} ${side} ${side}`;
  return svg("svg", { class: "qr", viewBox, role: "img", "aria-label": t("ui.qr") }, svg("path", { d: runs.join("") }));
}

/** @param {Event} event */
async function copy({ currentTarget }) {
  const field = /** @type {HTMLElement} */ (currentTarget).parentElement?.querySelector("input");
  if (!field) return;
  let copied = true;
  try {
    await navigator.clipboard.writeText(field.value);
  } catch {
    // Plain http has no clipboard, but it can still copy what is selected.
    field.focus();
    field.setSelectionRange(0, field.value.length);
    copied = document.execCommand("copy");
  }
  notify(t(copied ? "ui.copied" : "ui.copy_yourself"));
}

/** @param {string} link */
export function copyField(link) {
  return h(
    "div.copy",
    { "data-key": "copy" },
    h("input", { value: link, readonly: true, "aria-label": t("ui.link") }),
    h("button.plain", { onclick: copy }, icon("copy"), t("ui.copy")),
  );
}

/**
 * Buttons that pick an address, for a computer on several networks.
 * @param {Api.DeviceLink[]} links
 * @param {Api.DeviceLink} shown
 * @param {(home: string) => void} onPick
 */
export function otherAddresses(links, shown, onPick) {
  const buttons = links.map(({ home }) =>
    h(
      "button.plain",
      { "data-key": home, "aria-pressed": home === shown.home, onclick: () => onPick(home) },
      new URL(home).host,
    ),
  );
  const note = h("p", {}, t("ui.invite.addresses"));
  return links.length > 1 && h("div.addresses", { "data-key": "addresses" }, note, h("div.buttons", {}, buttons));
}

export async function maySwitchLan() {
  return Boolean(ownerKey()) && (await ask("GetNetwork", {})).switchable;
}

/**
 * @param {boolean} lan
 * @param {() => unknown} onSwitched
 */
export function lanButton(lan, onSwitched) {
  const onclick = () => ask("SetNetwork", { lan }, ownerKey()).then(onSwitched, notify);
  const label = t(lan ? "ui.lan.on" : "ui.lan.off");
  return h(lan ? "button.gold.big" : "button.quiet", { "data-key": label, onclick }, lan && icon("wifi"), label);
}

/**
 * Shown in place of a link while only this computer can reach the server.
 * @param {boolean} maySwitch
 * @param {() => unknown} onSwitched
 */
export function lanOffNotice(maySwitch, onSwitched) {
  return h(
    "div.lan-off",
    { "data-key": "closed" },
    picture("scene-dawn"), // with no Krampus in it, as the table may be a child's
    h("p", {}, t("ui.lan.closed")),
    maySwitch ? [lanButton(true, onSwitched), h("small", {}, t("ui.lan.note"))] : h("p", {}, t("ui.lan.ask_owner")),
  );
}
