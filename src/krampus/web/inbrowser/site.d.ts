// What scripts/site writes as site.js.

export const VERSION: string;
/** The PDFs and the files of the Python runtime, each with its path from the top of the site. */
export const FILES: Record<string, { path: string; bytes: number }>;
export const PYODIDE_LOCK: object;
