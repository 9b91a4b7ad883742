// The invitation: a QR code, a link and a room code, kept fresh for as long as they are on show.

import { openDialog } from "../dialogs.js";
import { h, mount } from "../dom.js";
import { t } from "../text.js";
import { ask } from "../transport/index.js";
import { copyField, lanButton, lanOffNotice, maySwitchLan, otherAddresses, qrCode } from "./share.js";

const [FAST_POLL_S, SLOW_POLL_S] = [4, 20]; // before and after another device has got through
const HELP_AFTER_MS = 45_000;

/**
 * It keeps itself up to date until it leaves the page.
 * @param {string} table
 */
export function invitationCard(table) {
  /** @type {Api.Invitation | undefined} */
  let invitation;
  /** @type {boolean | undefined} */
  let maySwitch;
  let [error, home, helpOpen, pollTimer, helpTimer] = ["", "", false, 0, 0];

  async function refresh() {
    let seconds = FAST_POLL_S;
    try {
      const fresh = await ask("GetInvitation", { table });
      maySwitch ??= await maySwitchLan();
      [invitation, error] = [fresh, ""];
      seconds = Math.min(fresh.visited ? SLOW_POLL_S : FAST_POLL_S, Math.max(fresh.seconds, 1));
      if (fresh.reach === "lan" && !fresh.visited) helpTimer ||= setTimeout(() => showHelp(true), HELP_AFTER_MS);
      else {
        clearTimeout(helpTimer);
        helpTimer = 0;
      }
    } catch (problem) {
      error = /** @type {Error} */ (problem).message;
    }
    redraw();
    clearTimeout(pollTimer);
    pollTimer = setTimeout(() => element.isConnected && refresh(), 1000 * seconds);
  }

  /** @param {boolean} open */
  function showHelp(open) {
    helpOpen = open;
    redraw();
  }

  /** @param {Api.Invitation} invitation */
  function drawBody({ links, code, reach }) {
    const shown = links.find((link) => link.home === home) ?? links[0];
    if (!shown) return lanOffNotice(Boolean(maySwitch), refresh);
    const letters = [...code].map((letter) => h("b", { "aria-hidden": true }, letter));
    return [
      h("figure", { "data-key": "qr" }, qrCode(shown.qr), h("figcaption", {}, t(`ui.invite.scan.${reach}`))),
      h(
        "div.invitation-text",
        { "data-key": "text" },
        h("p", {}, t("ui.invite.go_to"), " ", h("b.address", {}, shown.home.replace(/^http:\/\//, ""))),
        h("p", {}, t("ui.invite.type")),
        h("p.room-code", {}, h("span.sr-only", {}, [...code].join(" ")), letters),
        copyField(shown.link),
        otherAddresses(links, shown, (other) => (home = other)),
      ),
    ];
  }

  const { element, redraw } = mount(() => {
    const reach = invitation?.reach ?? "local";
    const causes = ["wifi", "guest", "firewall", "vpn"].map((cause) => h("li", {}, t(`ui.help.${cause}`)));
    /** @param {Event} event */
    const onclick = (event) => {
      event.preventDefault();
      showHelp(!helpOpen);
    };
    const help = [h("summary", { onclick }, t("ui.help")), h("ul", {}, causes)];
    return h(
      "div.invitation",
      {},
      h("div.invitation-body", {}, error ? h("p", { role: "alert" }, error) : invitation && drawBody(invitation)),
      h(
        "div.invitation-end",
        {},
        h("details.help", { hidden: reach === "local", open: helpOpen }, help),
        h("div.invitation-foot", {}, reach === "lan" && maySwitch && lanButton(false, refresh)),
      ),
    );
  });
  refresh();
  return element;
}

/** @param {string} table */
export function openInvitation(table) {
  openDialog(t("ui.invite"), [h("p", {}, t("ui.invite.watchers")), invitationCard(table)]);
}
