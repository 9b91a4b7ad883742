// This edition's host. scripts/site points this file at inbrowser/host.js.

export { readPicture, send, subscribe } from "./http.js";

/** @type {Transport["begin"]} */
export const begin = (show) => show();
