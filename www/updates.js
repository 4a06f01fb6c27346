// Installs the service worker, and says when a new version of the app is ready.

const HOUR = 3_600_000;
const version = import.meta.url.match(/\/build-(\w+)\/[^/]*$/)?.[1];
const notice = /** @type {HTMLElement} */ (document.getElementById("update"));

/**
 * Tells a service worker of this page's version, and gives the worker's.
 * @param {ServiceWorker} worker
 * @returns {Promise<string>}
 */
function greet(worker) {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage({ version }, [port2]);
  return new Promise((resolve) => {
    port1.onmessage = ({ data }) => resolve(data);
  });
}

/** A reload keeps all that was saved, but not a form that has yet to be sent. */
function mayReload() {
  /** @type {NodeListOf<HTMLInputElement>} */
  const fields = document.querySelectorAll("form :is(input:not([type=checkbox]), textarea)");
  return (
    [...fields].every((field) => field.value === field.defaultValue) ||
    confirm("What you have typed on this page is not saved yet. Use the new version all the same?")
  );
}

/** @param {ServiceWorkerRegistration} registration */
async function takeNewVersion({ waiting }) {
  if (!mayReload()) return;
  if (waiting) {
    waiting.postMessage({ take: true });
    await new Promise((go) => waiting.addEventListener("statechange", go));
  }
  location.reload();
}

export async function followUpdates() {
  const workers = navigator.serviceWorker;
  const registration = await workers.register("offline.js");
  /** @param {ServiceWorker | null} worker */
  const offer = async (worker) => {
    if (worker) notice.hidden = (await greet(worker)) === version;
  };
  const watch = () => {
    const worker = registration.installing;
    worker?.addEventListener("statechange", () => worker.state === "installed" && offer(worker));
  };
  registration.addEventListener("updatefound", watch);
  watch();
  offer(registration.waiting);
  if (workers.controller) greet(workers.controller);
  // Another tab has taken the new version.
  workers.addEventListener("controllerchange", () => offer(workers.controller));

  notice.addEventListener("click", ({ target }) => {
    if (!(target instanceof HTMLButtonElement)) return;
    if (target.value === "take") takeNewVersion(registration);
    else notice.hidden = true;
  });

  const look = () => document.hidden || registration.update().catch(() => {});
  document.addEventListener("visibilitychange", look);
  setInterval(look, HOUR);
  // A browser looks by itself when it loads a page, but not on Shift-reload.
  if (!workers.controller) look();
}
