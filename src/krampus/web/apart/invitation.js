// The invitation: a QR code, a link and a room code, kept fresh for as long as they are on show.

import { request } from "../api.js";
import { openDialog } from "../dialogs.js";
import { h, update } from "../dom.js";
import { t } from "../text.js";
import { closedDoor, copyField, lanButton, maySwitchLan, otherAddresses, qrCode } from "./share.js";

/** @import { Company } from "./company.js" */

const [EAGER_S, CALM_S] = [4, 20]; // between looks, before and after somebody has got through
const WORRY_MS = 45_000;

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
  #company;
  #home = "";
  #timer = 0;
  #worry = 0;
  /** @type {boolean | undefined} */
  #maySwitch;

  /** @param {Company} company */
  constructor(company) {
    this.#company = company;
  }

  /** Call it once the element is in the page. It goes on by itself until the element leaves. */
  async refresh() {
    let wait = EAGER_S;
    try {
      /** @type {Invitation} */
      const invitation = await request("GET", `/tables/${this.#company.keys.id}/invitation`);
      this.#maySwitch ??= await maySwitchLan();
      this.#draw(invitation);
      this.#watch(invitation);
      wait = Math.min(invitation.visited ? CALM_S : EAGER_S, Math.max(invitation.seconds, 1));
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
      this.#worry ||= setTimeout(() => {
        this.#help.open = true;
      }, WORRY_MS);
    } else {
      clearTimeout(this.#worry);
      this.#worry = 0;
    }
  }

  /** @param {Invitation} invitation */
  #draw(invitation) {
    const { links, code, reach } = invitation;
    const shown = links.find(({ home }) => home === this.#home) ?? links[0];
    const again = () => this.refresh();
    update(this.#foot, reach === "lan" && this.#maySwitch && lanButton(false, again));
    if (!shown) return update(this.#body, closedDoor(Boolean(this.#maySwitch), again));
    update(this.#body, [
      h("figure", { "data-key": "qr" }, qrCode(shown.qr), h("figcaption", {}, t(`ui.invite.scan.${reach}`))),
      h(
        "div.by-hand",
        { "data-key": "by-hand" },
        h("p", {}, t("ui.invite.go_to"), " ", h("b.address", {}, shown.home.replace(/^http:\/\//, ""))),
        h("p", {}, t("ui.invite.type")),
        h(
          "p.room-code",
          {},
          h("span.unseen", {}, [...code].join(" ")),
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

/** @param {Company} company */
export function openInvitation(company) {
  const card = new InvitationCard(company);
  openDialog(t("ui.invite"), [h("p", {}, t("ui.invite.watchers")), card.element]);
  card.refresh();
}
