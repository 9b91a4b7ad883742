// Own pictures, in a database of their own, so that the games' keeps its version. The worker writes, and both read.

import { fromBase64, toBase64 } from "../base64.js";
import { openStore, trouble } from "./indexed.js";

const transact = openStore("krampusnacht.pictures", "pictures");

/** @type {Transport["readPicture"]} */
export async function readPicture(name) {
  const entry = await transact("readonly", (store) => {
    const request = store.get(name);
    return () => request.result;
  });
  return entry ? new Blob([entry.bytes], { type: entry.bytes[0] === 0xff ? "image/jpeg" : "image/png" }) : null;
}

/** Python's `inbrowser/pictures.py` says what each does. @type {Record<string, (text: string) => Promise<string>>} */
export const forPython = {
  async redraw(picture) {
    const { port1, port2 } = new MessageChannel();
    postMessage(new Blob([fromBase64(picture)]), { transfer: [port2] });
    const { data } = await new Promise((resolve) => (port1.onmessage = resolve));
    return JSON.stringify(data instanceof Blob ? { picture: await toBase64(data) } : { why: data });
  },

  keep: (pictures) =>
    transact("readwrite", (store) => {
      // Not as blobs, which Safari does not store in a private window.
      for (const [id, text] of Object.entries(JSON.parse(pictures))) store.put({ id, bytes: fromBase64(text) });
      return () => "done";
    }).catch(trouble),

  async read(names) {
    const found = [];
    for (const name of JSON.parse(names)) {
      const picture = await readPicture(name).catch(() => null);
      if (picture) found.push([name, await toBase64(picture)]);
    }
    return JSON.stringify(Object.fromEntries(found));
  },
};
