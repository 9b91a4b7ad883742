// The host's computer is usually the server, so its sleep would stop the game on every phone.

import { thisScreen } from "../navigation.js";
import { ownerKey } from "../storage.js";

/**
 * Keep the host's screen on while others depend on it. Browsers allow that on loopback and over HTTPS.
 * @param {import("./session.js").TableSession} session
 */
export function keepAwake(session) {
  /** @type {WakeLockSentinel | undefined} */
  let lock;
  let asking = false;

  function wanted() {
    const { credentials, table, presence, mine } = session;
    const company = table.outcome
      ? presence.seats.some((seat) => !mine.includes(seat))
      : session.shared || !table.started;
    return company && Boolean(ownerKey() || credentials.tokens.host_token);
  }

  async function update() {
    if (!wanted()) return lock?.release();
    // The browser lets go of it whenever the tab is hidden.
    if (asking || document.hidden || lock?.released === false) return;
    asking = true;
    lock = await navigator.wakeLock?.request("screen").catch(() => undefined);
    asking = false;
  }

  session.addEventListener("change", update);
  document.addEventListener("visibilitychange", update, thisScreen());
}
