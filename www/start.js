// Starts the app. It is a file of its own because the security policy allows no inline script.

const DIALOG = "dialog[open]:not(.panel)";

/** The first stage asks for the whole program when an address needs it: see lazy_pages.rs. */
async function takeOver() {
  const script = "./whole.js";
  const compiled = fetch(new URL("whole_bg.wasm", import.meta.url)).then(async (response) =>
    WebAssembly.compile(await response.arrayBuffer()),
  );
  const [program, module_or_path] = await Promise.all([import(script), compiled]);
  // A file that was opened meanwhile is seen through first.
  while (document.querySelector(DIALOG)) {
    await new Promise((go) => setTimeout(go, 50));
  }
  await program.default({ module_or_path });
}

/** @type {Promise<void> | undefined} */
let whole;
addEventListener("wallchart-more", () => {
  whole ??= takeOver();
  whole.catch(() => dispatchEvent(new Event("wallchart-no-more")));
});

const { js, wasm } = /** @type {HTMLElement} */ (document.querySelector("[data-wasm]")).dataset;
await (await import(new URL(js ?? "", document.baseURI).href)).default({ module_or_path: wasm });

// Only now is the rest fetched, for use offline. Without it the app works as before.
import("./updates.js").then(({ followUpdates }) => followUpdates()).catch(() => {});

export {};
