// The invitation: a QR code, a link and a room code, kept fresh for as long as they are on show.

import { request } from "../api.js";
import { openDialog } from "../dialogs.js";
import { h, update } from "../dom.js";
import { t } from "../text.js";
import { copyField, lanButton, lanOffNotice, maySwitchLan, otherAddresses, qrCode } from "./share.js";

/** @import { TableSession } from "../table/session.js" */

const [FAST_POLL_S, SLOW_POLL_S] = [4, 20]; // between looks, before and after somebody has got through
const HELP_AFTER_MS = 45_000;

export class InvitationCard {
  #body = h("div.invitation-body");
  #help = /** @type {HTMLDetailsElement} */ (
    h(
      "details.help",
      { hidden: true },
      h("summary", {}, t("ui.help")),
      h(
        "ul",
        {},
        ["wifi", "guest", "firewall", "vpn"].map((cause) => h("li", {}, t(`ui.help.${cause}`))),
      ),
    )
  );
  #foot = h("div.invitation-foot");
  element = h("div.invitation", {}, this.#body, h("div.invitation-end", {}, this.#help, this.#foot));
  #session;
  #home = "";
  #timer = 0;
  #helpTimer = 0;
  /** @type {boolean | undefined} */
  #maySwitch;

  /** @param {TableSession} session */
  constructor(session) {
    this.#session = session;
  }

  /** Call it once the element is in the page. It goes on by itself until the element leaves. */
  async refresh() {
    let wait = FAST_POLL_S;
    try {
      /** @type {Invitation} */
      const invitation = await request("GET", `/tables/${this.#session.credentials.id}/invitation`);
      this.#maySwitch ??= await maySwitchLan();
      this.#draw(invitation);
      this.#watch(invitation);
      wait = Math.min(invitation.visited ? SLOW_POLL_S : FAST_POLL_S, Math.max(invitation.seconds, 1));
    } catch (problem) {
      update(this.#body, h("p", { role: "alert" }, /** @type {Error} */ (problem).message));
    }
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.element.isConnected && this.refresh(), 1000 * wait);
  }

  /** Bring the help forward if nobody gets through. @param {Invitation} invitation */
  #watch({ reach, visited }) {
    this.#help.hidden = reach === "local";
    if (reach === "lan" && !visited) {
      this.#helpTimer ||= setTimeout(() => {
        this.#help.open = true;
      }, HELP_AFTER_MS);
    } else {
      clearTimeout(this.#helpTimer);
      this.#helpTimer = 0;
    }
  }

  /** @param {Invitation} invitation */
  #draw(invitation) {
    const { links, code, reach } = invitation;
    const shown = links.find(({ home }) => home === this.#home) ?? links[0];
    const again = () => this.refresh();
    update(this.#foot, reach === "lan" && this.#maySwitch && lanButton(false, again));
    if (!shown) return update(this.#body, lanOffNotice(Boolean(this.#maySwitch), again));
    update(this.#body, [
      h("figure", { "data-key": "qr" }, qrCode(shown.qr), h("figcaption", {}, t(`ui.invite.scan.${reach}`))),
      h(
        "div.invitation-text",
        { "data-key": "by-hand" },
        h("p", {}, t("ui.invite.go_to"), " ", h("b.address", {}, shown.home.replace(/^http:\/\//, ""))),
        h("p", {}, t("ui.invite.type")),
        h(
          "p.room-code",
          {},
          h("span.sr-only", {}, [...code].join(" ")),
          [...code].map((letter) => h("b", { "aria-hidden": true }, letter)),
        ),
        copyField(shown.link),
        otherAddresses(links, shown, (home) => {
          this.#home = home;
          again();
        }),
      ),
    ]);
  }
}

/** @param {TableSession} session */
export function openInvitation(session) {
  const card = new InvitationCard(session);
  openDialog(t("ui.invite"), [h("p", {}, t("ui.invite.watchers")), card.element]);
  card.refresh();
}
