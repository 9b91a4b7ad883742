// A browser never asks again for a picture, style sheet or script that a lapse in the network has lost. This does.
// It is no module, so that it is listening before the first of them can fail.

addEventListener(
  "error",
  ({ target }) => {
    if (!(target instanceof Element) || location.protocol === "file:") return;
    setTimeout(() => {
      if (!target.isConnected) return;
      if (target.localName === "script")
        location.reload(); // as a module that has failed stays failed
      else if (target.localName === "link") target.parentNode?.insertBefore(target, target.nextSibling);
      else
        for (const source of [target.getAttributeNode("src"), target.getAttributeNode("href")]) {
          if (source) target.setAttribute(source.name, source.value);
        }
    }, 2000);
  },
  { capture: true },
);
