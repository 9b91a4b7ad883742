// Whether the tables run in this browser, and not on a server. scripts/site replaces this file.

/** @type {boolean} */
export const IN_BROWSER = false;
/** Where the installed game can be had, if the site's builder said. @type {string | null} */
export const SOURCE_URL = null;
