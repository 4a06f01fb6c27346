// Starts the program in the page and in each worker. The build puts what build.d.ts lists before this.
//
// The page gets and compiles every file, from the server or from within Wallchart.html. A worker is
// handed what it needs, so it fetches nothing, and the page's security policy binds it too.

/**
 * Starts the program in this thread.
 * @param {(file: string) => Promise<WebAssembly.Module>} moduleOf
 */
async function run(moduleOf) {
  /** @type {Map<string, Promise<unknown>>} */
  const links = new Map();
  /** @param {string} part */
  const load = (part) => async (/** @type {number} */ callback, /** @type {number} */ data) => {
    const [exports, modules] = await Promise.all([
      started,
      Promise.all(PARTS[part].map(moduleOf)).catch(() => undefined),
    ]);
    for (const [at, module] of modules?.entries() ?? []) {
      // Linking a file again would reset its data.
      if (!links.has(PARTS[part][at])) {
        links.set(PARTS[part][at], WebAssembly.instantiate(module, { __wasm_split: exports }));
      }
      await links.get(PARTS[part][at]);
    }
    const table = /** @type {WebAssembly.Table} */ (exports.__indirect_function_table);
    table.get(callback)(data, modules !== undefined);
  };
  const loaders = Object.keys(PARTS).map((part) => [`__wasm_split_load_${part}`, load(part)]);
  const started = moduleOf("main.bin").then((module_or_path) =>
    bindings(() => Object.fromEntries(loaders))({ module_or_path }),
  );
  await started;
}

/**
 * Asks another thread for a compiled file. From a disk, Chrome lets no module pass by a port of its own.
 * @param {Thread} other
 * @param {unknown} question
 * @returns {Promise<WebAssembly.Module>}
 */
function ask(other, question) {
  const id = Math.random();
  other.postMessage({ id, question });
  return new Promise((resolve, reject) => {
    other.addEventListener("message", function hear({ data }) {
      if (data.answers !== id) return;
      other.removeEventListener("message", hear);
      if (data.module) resolve(data.module);
      else reject(new Error("a part of the program is missing"));
    });
  });
}

/**
 * @template Question
 * @param {Thread} other
 * @param {(question: Question) => Promise<WebAssembly.Module>} moduleFor
 */
function answer(other, moduleFor) {
  other.addEventListener("message", async ({ data: { id, question } }) => {
    if (question === undefined) return;
    other.postMessage({ answers: id, module: await moduleFor(question).catch(() => null) });
  });
}

/** The whole of a worker. */
function work() {
  run((file) => ask(self, file)).catch(reportError);
}

/** The whole of the worker that unpacks and compiles the parts. The others refer to the first. */
function unpackParts() {
  const unpacker = unpackerBindings();
  let first = new Uint8Array();
  answer(self, async (/** @type {[WebAssembly.Module, ArrayBuffer]} */ given) => {
    await unpacker({ module_or_path: given[0] });
    const bytes = unpacker.unpack(new Uint8Array(given[1]), first) ?? new Uint8Array();
    const module = await WebAssembly.compile(bytes);
    if (first.length === 0) first = bytes;
    return module;
  });
}

/**
 * The address of a script that runs one function, and holds all that such a function may name.
 * @param {() => void} main
 */
function scriptOf(main) {
  const values = `const PARTS = ${JSON.stringify(PARTS)}, bindings = ${bindings}`;
  const text = [values, `const unpackerBindings = ${unpackerBindings}`, run, ask, answer];
  const blob = new Blob([[...text, `(${main})()`].join(";\n")], { type: "text/javascript" });
  return URL.createObjectURL(blob);
}

const script = /** @type {HTMLScriptElement} */ (document.currentScript);
let [fetching, lastFetched] = [0, 0];

/**
 * The bytes of one of the app's files. Wallchart.html holds each one, gzipped and in base 64.
 * @param {string} path
 * @param {string} from the address that the path starts from
 */
async function bytesOf(path, from = document.baseURI) {
  fetching++;
  try {
    if (script.src) {
      const response = await fetch(new URL(path, from));
      if (!response.ok) throw new Error(`${path}: ${response.status}`);
      return await response.arrayBuffer();
    }
    const packed = await fetch(`data:;base64,${document.getElementById(path)?.textContent}`);
    const unpacked = packed.body?.pipeThrough(new DecompressionStream("gzip"));
    return await new Response(unpacked).arrayBuffer();
  } finally {
    [fetching, lastFetched] = [fetching - 1, performance.now()];
  }
}

/** @type {Map<string, Promise<WebAssembly.Module>>} */
const compiled = new Map();
const workerScript = scriptOf(work);
const unpacking = IS_PACKED ? new Worker(scriptOf(unpackParts)) : undefined;

/** @param {string} file */
async function fetchAndCompile(file) {
  const bytes = bytesOf(file, script.src);
  if (!unpacking || file === "unpack.wasm") return WebAssembly.compile(await bytes);
  return ask(unpacking, await Promise.all([compile("unpack.wasm"), bytes]));
}

/**
 * @param {string} file
 * @returns {Promise<WebAssembly.Module>}
 */
function compile(file) {
  const module = compiled.get(file) ?? fetchAndCompile(file);
  compiled.set(file, module);
  // The connection may be back by the next try.
  module.catch(() => compiled.delete(file));
  return module;
}

/** @param {string} name the job that it does: see workers/mod.rs */
function startWorker(name) {
  const worker = new Worker(workerScript, { name });
  answer(worker, compile);
  return worker;
}

/** @param {number} time how long nothing must have been fetched, in milliseconds */
async function untilQuiet(time) {
  while (fetching > 0 || performance.now() - lastFetched < time) {
    await new Promise((go) => setTimeout(go, 100));
  }
}

/** On a first visit, fetches the readers and then the offline copy, each when nothing else is awaited. */
async function fetchTheRest() {
  if (!navigator.serviceWorker?.controller) {
    await untilQuiet(300);
    await Promise.all(PARTS.read.map(compile));
    await untilQuiet(3000);
  }
  const updates = new URL("updates.js", script.src).href;
  await (await import(updates)).followUpdates();
}

// host.rs calls these.
Object.assign(globalThis, { wallchart: { bytesOf, startWorker } });

// Without the rest, the app works as before, but not offline.
run(compile).then(async () => {
  if (script.src) await fetchTheRest().catch(() => {});
});
