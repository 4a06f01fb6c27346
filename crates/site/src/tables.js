// Sorting, search, a player's board, and their opponents at a glance. Every page is whole without it.

(() => {
  const FEWEST_SORTED = 6;
  const FEWEST_SEARCHED = 25;
  const MOST_FOUND = 8;

  /** @type {Record<string, string>} The letters that are not a plain one with an accent. */
  const PLAIN = {
    ß: "ss",
    æ: "ae",
    œ: "oe",
    þ: "th",
    ĳ: "ij",
    ð: "d",
    đ: "d",
    ø: "o",
    ł: "l",
    ħ: "h",
    ı: "i",
  };

  /**
   * As an English keyboard would type it. This and the search follow `people/find.rs` of the core.
   * @param {string} text
   */
  const folded = (text) =>
    text
      .toLowerCase()
      .normalize("NFD")
      .replace(/[\p{M}'’‘´`]/gu, "")
      .replace(/./g, (letter) => PLAIN[letter] ?? letter);

  /**
   * Whether every word that was typed is in some text.
   * @param {string} typed
   * @param {string} written
   */
  function isIn(typed, written) {
    const [text, hasAccents] = [folded(written), /[À-ɏ]/.test(written)];
    /** @param {string} word */
    const has = (word) =>
      text.includes(word) || (hasAccents && text.includes(word.replace(/([aou])e|(a)a/g, "$1$2")));
    return folded(typed)
      .split(/[\s,.()-]+/)
      .every(has);
  }

  /**
   * A cell's figure or day, if it is one.
   * @param {string} text
   */
  function figure(text) {
    if (/^\d+ [A-Z][a-z]+ \d{4}$/.test(text)) return Date.parse(text);
    const plain = text
      .replace("−", "-")
      .replace("½", ".5")
      .replace(/,|^[pe] |^[£$€]/g, "");
    return /^[-+]?\d*\.?\d+([=%?+]|–\d+| of \d+)?$/.test(plain) ? parseFloat(plain) : Number.NaN;
  }

  /** @param {HTMLTableElement} table */
  function sortable(table) {
    const body = table.tBodies[0];
    const rows = [...body.rows];
    const headings = [...table.rows[0].cells];
    headings.forEach((heading, column) => {
      if (heading.matches(".result")) return;
      const button = document.createElement("button");
      button.type = "button";
      button.append(...heading.childNodes);
      heading.append(button);
      // The first click gives the natural order, the second its reverse, the third the page's own.
      button.addEventListener("click", () => {
        const first = heading.matches(".name, .text, .place") ? "ascending" : "descending";
        const second = first === "ascending" ? "descending" : "ascending";
        const now = heading.getAttribute("aria-sort");
        const next = now === null ? first : now === first ? second : null;
        for (const other of headings) other.removeAttribute("aria-sort");
        const keyed = rows.map((row) => {
          const text = row.cells[column].textContent?.trim() ?? "";
          return { row, text, figure: figure(text) };
        });
        if (next) {
          heading.setAttribute("aria-sort", next);
          const sign = next === "ascending" ? 1 : -1;
          const order = new Intl.Collator(undefined, { numeric: true });
          keyed.sort((a, b) => {
            if (!a.text || !b.text) return Number(!a.text) - Number(!b.text);
            const gap = a.figure - b.figure;
            return sign * (Number.isNaN(gap) ? order.compare(a.text, b.text) : gap);
          });
        }
        for (const { row } of keyed) body.append(row);
      });
    });
  }

  /** @param {HTMLTableElement} table */
  function searchable(table) {
    const field = document.createElement("input");
    field.type = "search";
    field.className = "search";
    field.placeholder = "Find a name";
    field.setAttribute("aria-label", "Find a name in this table");
    field.addEventListener("input", () => {
      for (const row of table.tBodies[0].rows) {
        row.hidden = !isIn(field.value, [...row.cells].map((cell) => cell.textContent).join(" "));
      }
    });
    table.parentElement?.before(field);
    table.addEventListener("click", (event) => {
      if (!field.value || !(/** @type {Element} */ (event.target).closest('a[href^="#"]'))) return;
      field.value = "";
      field.dispatchEvent(new Event("input"));
    });
  }

  /** @param {HTMLTableElement} table */
  function withOpponents(table) {
    /** @param {Event} event */
    const mark = (event) => {
      for (const row of table.querySelectorAll(".found")) row.classList.remove("found");
      if (event.type === "pointerleave") return;
      const row = /** @type {Element} */ (event.target).closest("tr");
      for (const link of row?.querySelectorAll('a[href^="#"]') ?? []) {
        document.getElementById(link.getAttribute("href")?.slice(1) ?? "")?.classList.add("found");
      }
    };
    for (const type of ["pointerover", "pointerleave", "click", "focusin"]) {
      table.addEventListener(type, mark);
    }
  }

  /**
   * Players load the page again and again, so the name is kept for as long as the tab.
   * @param {string} [name]
   */
  function remembered(name) {
    try {
      if (name !== undefined) sessionStorage.setItem("wallchart-my-name", name);
      return sessionStorage.getItem("wallchart-my-name") ?? "";
    } catch {
      return "";
    }
  }

  /** @param {HTMLElement} finder */
  function withBoards(finder) {
    const [field, status] = [finder.querySelector("input"), finder.querySelector("p")];
    if (!field || !status) return;
    const seats = [...finder.querySelectorAll("li")];
    const show = () => {
      const typed = field.value.trim();
      const found = seats.filter(
        (seat) => typed && isIn(typed, seat.children[0].textContent ?? ""),
      );
      const shown = new Set(found.slice(0, MOST_FOUND));
      for (const seat of seats) seat.hidden = !shown.has(seat);
      const tooMany = found.length > MOST_FOUND ? `${found.length} names fit. Type some more.` : "";
      status.textContent = typed && !found.length ? "Nobody here has that name." : tooMany;
    };
    field.addEventListener("input", () => {
      remembered(field.value);
      show();
    });
    // A phone's keyboard would cover the answer.
    field.addEventListener("focus", () => {
      if (matchMedia("(pointer: coarse)").matches) finder.scrollIntoView();
    });
    field.value = remembered();
    finder.hidden = false;
    show();
  }

  // On a phone, a line of links scrolls sideways.
  for (const link of document.querySelectorAll("nav [aria-current]")) {
    const { left, width } = link.getBoundingClientRect();
    link.parentElement?.scrollBy(left + (width - innerWidth) / 2, 0);
  }
  for (const finder of document.querySelectorAll(".finder")) {
    withBoards(/** @type {HTMLElement} */ (finder));
  }
  for (const table of document.querySelectorAll("table")) {
    const rows = table.tBodies[0].rows.length;
    if (table.closest(".games, .board, .in-order, .round") || rows < FEWEST_SORTED) continue;
    sortable(table);
    if (rows >= FEWEST_SEARCHED) searchable(table);
    if (table.querySelector('td a[href^="#"]')) withOpponents(table);
  }
})();
