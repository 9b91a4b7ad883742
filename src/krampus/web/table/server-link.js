// A table's link to the server: a socket that keeps coming back, and the commands.

import { request } from "../api.js";
import { asset } from "../art.js";
import { say, t } from "../text.js";

const ECHO_MS = 2500; // how long the socket may lag behind an accepted command

/** @param {Tokens} tokens */
export function anyToken(tokens) {
  return tokens.host_token ?? tokens.tokens.find(Boolean) ?? null;
}

/**
 * @param {Tokens} tokens
 * @returns {Link}
 */
export function serverLink(tokens) {
  const path = `/tables/${tokens.id}`;
  let heard = 0;
  let reconnect = () => {};
  let retry = 0;

  /** @type {Link["connect"]} */
  function connect(listener, onStatus, delay = 250) {
    clearTimeout(retry);
    const socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}/api${path}/events`);
    reconnect = () => {
      socket.onmessage = socket.onclose = null;
      socket.close();
      connect(listener, onStatus);
    };
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      if (message.status) return onStatus(say(message.text), message.status !== 503);
      if (message.version && !asset("").includes(message.version)) return location.reload();
      delay = 250;
      heard = message.revision;
      onStatus(null);
      listener(message);
    };
    socket.onclose = ({ code }) => {
      if (code === 4404 || code === 4410) return;
      onStatus(t("ui.reconnecting"));
      retry = setTimeout(connect, delay, listener, onStatus, Math.min(2 * delay, 3000));
    };
  }

  return {
    tokens,
    connect,
    async act(seat, revision, action) {
      try {
        return await request("POST", `${path}/actions`, { body: { revision, action }, token: tokens.tokens[seat] });
      } finally {
        // Accepted or refused, silence after it may mean that the socket is dead.
        setTimeout(() => heard <= revision && reconnect(), ECHO_MS);
      }
    },
    async why(action) {
      /** @type {{text: Phrase | null}} */
      const { text } = await request("GET", `${path}/why?action=${encodeURIComponent(action)}`);
      return text;
    },
    history: () => request("GET", `${path}/history`),
    skip() {
      // If it is lost, the bots merely keep their pace.
      if (anyToken(tokens)) request("POST", `${path}/skip`, { token: anyToken(tokens) }).catch(() => {});
    },
  };
}
