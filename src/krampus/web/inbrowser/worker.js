// The worker that runs the table service under Pyodide. Python's `inbrowser/host.py` takes the page's messages.

import * as database from "./database.js";
import { address, download, downloadAll, unzipped } from "./downloads.js";
import { forPython as pictures } from "./pictures.js";
import { PYODIDE_LOCK, VERSION } from "./site.js";

/** Large packages that come by themselves. @type {Record<string, string>} */
const ARCHIVES = { numpy: "numpy.bin", openpyxl: "openpyxl.bin", xml: "openpyxl.bin", tomlkit: "tomlkit.bin" };

/** @param {object} message */
const post = (message) => postMessage(JSON.stringify(message));
/** @param {"download" | "start"} stage @param {unknown} problem */
const fail = (stage, problem) => post({ failed: stage, why: String(problem) });

/** Pyodide tells of neither progress nor a failure to compile, so it is handed downloads that we watch. */
async function startPyodide() {
  const names = ["pyodide.asm.wasm", "library.bin", "app.bin"];
  const { responses, whole } = downloadAll(names, (progress) => post({ progress }));
  const [wasm, library, app] = responses;
  const scripts = Promise.all([import(address("loader.js")), import(address("glue.js"))]);
  const fetched = Promise.all([whole, scripts]).catch((problem) => fail("download", problem));
  /** A download that was cut off is told as that, and not as the failure that follows. @param {unknown} problem */
  const failToStart = (problem) => fetched.then(() => fail("start", problem));

  globalThis.fetch = async (url) => (`${url}` === address("library.bin") ? unzipped(await library) : wasm);
  const { instantiateStreaming } = WebAssembly;
  WebAssembly.instantiateStreaming = (response, imports) => {
    const instance = instantiateStreaming(response, imports);
    instance.catch(failToStart);
    return instance;
  };
  try {
    const [{ loadPyodide }, { default: createPyodideModule }] = await scripts;
    const [indexURL, stdLibURL] = [new URL(".", address(names[0])).href, address(names[1])];
    const pyodide = await loadPyodide({ createPyodideModule, indexURL, stdLibURL, lockFileContents: PYODIDE_LOCK });
    await unpack(pyodide, await app);
    return pyodide;
  } catch (problem) {
    await failToStart(problem);
    throw problem;
  }
}

/** @param {any} pyodide @param {Response} response */
async function unpack(pyodide, response) {
  pyodide.unpackArchive(await unzipped(response).arrayBuffer(), "zip", { extractDir: "/app" });
}

/** Makes the function that fetches what a missing module needs, and says whether it could. @param {any} pyodide */
function installer(pyodide) {
  const installed = new Set();
  let queue = Promise.resolve(true);
  /** @param {string} module */
  async function install(module) {
    // NumPy cannot be imported a second time, so it must not miss anything the first.
    if (!installed.has("extras")) {
      const extras = await unzipped(await download("extras.bin")).arrayBuffer();
      pyodide.FS.writeFile("/extras.zip", new Uint8Array(extras), { canOwn: true });
      pyodide.runPython(
        "import encodings; sys.path += ['/extras.zip']; encodings.__path__ += ['/extras.zip/encodings']",
      );
      installed.add("extras");
    }
    const archive = ARCHIVES[module];
    if (archive && !installed.has(archive)) await unpack(pyodide, await download(archive));
    installed.add(archive);
    return true;
  }
  return (/** @type {string} */ module) => (queue = queue.then(() => install(module)).catch(() => false));
}

async function start() {
  const pyodide = await startPyodide();
  pyodide.runPython("import gc, sys; gc.disable(); sys.path += ['/app']"); // until all is imported
  const storage = {
    read: async (/** @type {string | undefined} */ id) => JSON.stringify(await database.read(id)),
    write: (/** @type {string} */ entry, /** @type {string} */ stamp) => database.write(JSON.parse(entry), stamp),
    remove: database.remove,
  };
  const { BrowserHost } = pyodide.pyimport("krampus.inbrowser.host");
  const postText = (/** @type {string} */ text) => postMessage(text);
  const host = BrowserHost(postText, storage, pictures, installer(pyodide), VERSION);
  pyodide._api.on_fatal = (/** @type {unknown} */ problem) => fail("start", problem); // out of memory, say
  Object.assign(globalThis, { heapBytes: () => pyodide._module.HEAP8.length }); // for the benchmark
  pyodide.runPython("gc.freeze(); gc.enable()");
  post({ ready: true });
  setTimeout(host.warm_up); // after any request that is waiting
  return host;
}

const started = start();
started.catch((problem) => fail("start", problem));

// Messages that come early wait here, in order.
globalThis.onmessage = async ({ data: { file, ...message } }) => (await started).receive(JSON.stringify(message), file);
