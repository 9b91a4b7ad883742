// usage: node in_pyodide.mjs RUNTIME WORK SCRIPT
// Runs a Python script under the Pyodide in the folder RUNTIME, with the folder WORK as /work.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [runtime, work, script] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(runtime, "pyodide.mjs")));
const pyodide = await loadPyodide({ env: { PYTHONDONTWRITEBYTECODE: "1", PYTHONHASHSEED: "0" } });
pyodide.mountNodeFS("/work", work);
await pyodide.runPythonAsync(readFileSync(script, "utf8")).catch((problem) => {
  console.error(problem.message);
  process.exit(1);
});
