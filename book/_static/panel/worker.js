// Runs Python off the page's thread. The worker's name is the module that answers its requests.

import { download, fail, fetched, isOverflow, supported } from "./loading.js";

/** Fetched only when a reply says that one is missing. Each has its name for the reader. */
const LIBRARIES = new Map([
  ["sympy", "sympy"],
  ["openpyxl", "Excel support"],
  ["bs4", "CSV support"],
]);
const MOST_OVERFLOWS = 2;

async function start() {
  const runtime = new URL("../pyodide/", import.meta.url).href;
  /** @type {typeof import("pyodide")} */
  const { loadPyodide } = await fetched(import(`${runtime}pyodide.js`));
  postMessage({ loading: "Python", stage: 1 });
  // All are fetched first, because Pyodide waits for ever if one of its own downloads fails.
  const [archive, wasm, { default: createPyodideModule }] = await Promise.all([
    download("dicebook.zip"),
    download(`${runtime}pyodide.asm.wasm`),
    fetched(import(`${runtime}pyodide.asm.js`)),
    download(`${runtime}python_stdlib.zip`),
    download(`${runtime}pyodide-lock.json`),
  ]);
  postMessage({ loading: "Python", stage: 2 });
  const python = await supported(() =>
    Promise.race([instantiateFrom(wasm), loadPyodide({ indexURL: runtime, createPyodideModule })]),
  );
  python.setInterruptBuffer(stoppable());
  python.setStderr({ batched: (warning) => postMessage({ warning }) });
  python.unpackArchive(archive, "zip");
  /** @type {(request: string) => string} */
  const respond = python.pyimport(self.name).respond;
  postMessage({ loading: "Python", stage: 3 });
  return { python, respond };
}

/**
 * Have Pyodide start from these bytes. Left to itself, it refuses a file that the host has given
 * the wrong type, and after any failure it only warns, and waits.
 * @param {ArrayBuffer} wasm
 * @returns {Promise<never>} It rejects if they cannot be started, and otherwise never settles.
 */
function instantiateFrom(wasm) {
  return new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = (_response, imports) => {
      const starting = WebAssembly.instantiate(wasm, imports);
      starting.catch(reject);
      return starting;
    };
    addEventListener("unhandledrejection", ({ reason }) => reject(reason));
  });
}

/**
 * Safari cannot end a worker that stays in WebAssembly, or in JavaScript that it has optimised. A
 * busy Python keeps reading its interrupt buffer, so this one, which never interrupts, now and then
 * calls a built-in function. Safari ends the worker there.
 * @returns {any}
 */
function stoppable() {
  let reads = 0;
  return {
    get 0() {
      reads = (reads + 1) % 100;
      return reads ? 0 : JSON.parse("[0]")[0];
    },
    set 0(_) {},
  };
}

/**
 * @param {string} request
 * @param {string} [latest] The library that has just been fetched for it.
 * @returns {Promise<string>}
 */
async function answer(request, latest) {
  const { python, respond } = await ready;
  const reply = respond(request);
  const library = JSON.parse(reply).missing;
  const loading = LIBRARIES.get(library);
  if (!loading || library === latest) return reply;
  postMessage({ loading, stage: 1 });
  python.unpackArchive(await download(`${library}.zip`), "zip");
  postMessage({ loading, stage: 2 });
  python.runPython(`import importlib; importlib.invalidate_caches(); import ${library}`);
  postMessage({ loading, stage: 3 });
  return answer(request, library);
}

/**
 * Python does not survive an overflow of the browser's stack. So a new one is started, and told of
 * the overflows, for `browser/depth.py` to make the request fit.
 * @param {string} request
 * @returns {Promise<string>}
 */
async function answerWithinStack(request, overflows = hasOverflowed ? 1 : 0) {
  try {
    return await answer(
      overflows ? JSON.stringify({ ...JSON.parse(request), overflows }) : request,
    );
  } catch (error) {
    if (overflows === MOST_OVERFLOWS || !isOverflow(String(error))) throw error;
    hasOverflowed = true;
    ready = start();
    return answerWithinStack(request, overflows + 1);
  }
}

let hasOverflowed = false;
let ready = start();
/** @type {Promise<unknown>} Replies go back in the order asked. */
let queue = ready.catch(fail);

addEventListener("message", ({ data }) => {
  queue = queue.then(() => answerWithinStack(data)).then((reply) => postMessage({ reply }), fail);
});
