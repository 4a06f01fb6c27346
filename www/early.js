// Runs before the app arrives, and needs nothing from it.

/** An address that leads elsewhere should not show the first screen. */
function markAddress() {
  document.documentElement.classList.toggle("elsewhere", location.hash.length > 2);
}
markAddress();
addEventListener("hashchange", markAddress);

// The page may be drawn again while the browser's choice of files is open. The input is then put
// back, so that the app hears what was chosen.
addEventListener("click", ({ target: input }) => {
  if (!(input instanceof HTMLInputElement) || input.type !== "file") return;
  input.onchange = () => {
    if (input.isConnected) return;
    input.hidden = true;
    document.body.append(input);
    input.dispatchEvent(new Event("change"));
  };
});

/**
 * The keys and texts of one store, or none if there is no such database.
 * @param {string} database
 * @param {string} store
 * @returns {Promise<[string, string][]>}
 */
function storedIn(database, store) {
  return new Promise((resolve) => {
    const opening = indexedDB.open(database);
    opening.onupgradeneeded = () => opening.transaction?.abort();
    opening.onerror = () => resolve([]);
    opening.onsuccess = () => {
      const reading = opening.result.transaction(store).objectStore(store);
      const [keys, texts] = [reading.getAllKeys(), reading.getAll()];
      texts.onsuccess = () => resolve(keys.result.map((key, at) => [`${key}`, texts.result[at]]));
      opening.result.close();
    };
  });
}

/**
 * A stored event as a file that Wallchart opens. One that is not understood is given as it is.
 * @param {string} record
 */
function asEventFile(record) {
  try {
    const { version, event } = JSON.parse(record);
    return event ? JSON.stringify({ wallchart_events: version, events: [event] }) : record;
  } catch {
    return record;
  }
}

/** Says that the app has stopped, and offers each stored event and book as a download. */
async function rescue() {
  const [notice, list] = ["stopped", "rescued"].map((id) => document.getElementById(id));
  if (!notice?.hidden || !list) return;
  notice.hidden = false;
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  const events = await storedIn("wallchart", "events");
  // The texts with `@` in their keys are a book's steps of undo.
  const books = (await storedIn("wallchart-books", "texts")).filter(([key]) => !key.includes("@"));
  const files = [...events.map(([id, record]) => [id, asEventFile(record)]), ...books];
  for (const [id, text] of files) {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
    link.download = `${id}.json`;
    link.textContent = link.download;
    list.appendChild(document.createElement("li")).append(link);
  }
  if (files.length === 0) list.appendChild(document.createElement("li")).append("None is stored.");
}

// A worker's failure comes with no error object, and the app tells of that itself.
addEventListener("error", (event) => event.error && rescue());
addEventListener("unhandledrejection", (event) => {
  if (event.reason instanceof WebAssembly.RuntimeError) rescue();
});
