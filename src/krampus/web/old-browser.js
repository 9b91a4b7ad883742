// Shows the message in index.html to a browser that lacks what the page needs, or else removes it.
// It is no module, and its syntax is old, so that such a browser can run it.

{
  const message = /** @type {HTMLElement} */ (document.getElementById("old-browser"));
  const onDisk = location.protocol === "file:"; // where a browser runs no module
  if (onDisk) message.textContent = message.getAttribute("data-on-disk");
  // Rules within rules, and :has(), are the newest things that the page cannot do without.
  if (
    !onDisk &&
    "cssRules" in CSSStyleRule.prototype &&
    CSS.supports("selector(&)") &&
    CSS.supports("selector(:has(a))")
  ) {
    message.remove();
    /** @type {HTMLElement} */ (document.currentScript).remove();
  } else {
    for (let at = 0; at < document.styleSheets.length; at++) document.styleSheets[at].disabled = true;
    message.style.cssText = "font: 20px/1.4 Georgia, serif; margin: 1em auto; max-width: 34em; padding: 0 0.5em";
    message.removeAttribute("hidden");
  }
}
