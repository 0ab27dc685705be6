const collator = new Intl.Collator("en", { numeric: true });
const all = (selector, within = document) => [...within.querySelectorAll(selector)];

function sortBy(heading) {
  const body = heading.closest("table").tBodies[0];
  const direction = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  const numeric = heading.classList.contains("number");
  const entries = [...body.rows].map((row) => {
    const cell = row.cells[heading.cellIndex];
    return { row, key: numeric ? Number(cell.dataset.n) : cell.textContent };
  });
  entries.sort((a, b) => {
    if (!numeric) return direction * collator.compare(a.key, b.key);
    // A missing figure goes last in either direction.
    return Number.isNaN(a.key) - Number.isNaN(b.key) || direction * (a.key - b.key) || 0;
  });
  body.append(...entries.map((entry) => entry.row));
  for (const other of heading.parentElement.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", direction === 1 ? "ascending" : "descending");
  heading.closest(".scroll").scrollTop = 0;
}

function search(input) {
  const figure = input.closest("figure");
  const words = input.value.toLowerCase().split(/\s+/);
  const shared = all(".extent b", figure);
  const rows = all("tbody tr", figure);
  for (const row of rows) {
    const text = [...shared, ...row.cells].map((cell) => cell.textContent).join(" ").toLowerCase();
    row.hidden = !words.every((word) => text.includes(word));
  }
  const output = input.nextElementSibling;
  const [found, searched] = [rows.filter((row) => !row.hidden), rows].map((some) => some.length.toLocaleString("en"));
  output.textContent = input.value ? `Found in ${found} of ${searched} rows. ${output.dataset.rest ?? ""}` : "";
  figure.querySelector(".scroll").scrollTop = 0;
}

// A search may have hidden the row that a link leads to.
function reveal(link) {
  const row = document.getElementById(decodeURIComponent(link.hash.slice(1)))?.closest("tr");
  if (!row?.hidden) return;
  const input = row.closest("figure").querySelector("input");
  input.value = "";
  search(input);
}

// A table is one stop of the Tab key. The arrow keys move among its headings and links.
function moveFocus(event) {
  const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
  const row = event.target.closest("tr");
  if (!step || !row || event.altKey || event.ctrlKey || event.metaKey) return;
  const controls = (within) => all("a, button", within).filter((control) => control.offsetParent);
  let next;
  if (event.key === "ArrowLeft" || event.key === "ArrowRight") {
    next = controls(row)[controls(row).indexOf(event.target) + step];
  } else {
    const rows = all("tr:not([hidden]):has(a, button)", event.currentTarget);
    const choices = controls(rows[rows.indexOf(row) + step] ?? row).filter((one) => !row.contains(one));
    const column = (control) => control.parentElement.cellIndex;
    next = choices.find((one) => column(one) === column(event.target)) ?? choices[0];
  }
  if (!next) return;
  event.preventDefault();
  next.focus();
}

function markLabels(table) {
  for (const row of table.rows) {
    const labels = [...row.cells].slice(0, Number(table.dataset.labels));
    labels.forEach((cell, column) => {
      cell.classList.add("label");
      cell.style.setProperty("--left", `var(--left-${column}, 0)`);
    });
    if (labels.length > 1) labels[0].dataset.others = labels.slice(1).map((cell) => cell.textContent).join(" · ");
  }
}

// Each column of labels sticks where the one before it ends.
function pinLabels(table) {
  let left = 0;
  for (const heading of all("th.label", table)) {
    table.style.setProperty(`--left-${heading.cellIndex}`, `${left}px`);
    left += heading.getBoundingClientRect().width;
  }
  table.parentElement.style.scrollPaddingLeft = `${left}px`;
}

const tableSizes = new ResizeObserver((entries) => {
  for (const table of new Set(entries.map((entry) => entry.target.closest("table")))) pinLabels(table);
});
for (const table of all("table")) {
  markLabels(table);
  for (const heading of all("th.label", table)) tableSizes.observe(heading);
  table.addEventListener("keydown", moveFocus);
}
for (const heading of all("th")) heading.addEventListener("click", () => sortBy(heading));
for (const input of all("input")) input.addEventListener("input", () => search(input));
for (const link of all("td a[href^='#']")) link.addEventListener("click", () => reveal(link));

function hintAtWidePictures() {
  for (const box of all(".picture")) box.previousElementSibling.hidden = box.scrollWidth <= box.clientWidth;
}
addEventListener("load", hintAtWidePictures);
addEventListener("resize", hintAtWidePictures);

const narrow = matchMedia("screen and (max-width: 50rem)");
const foldContents = () => (document.querySelector("nav details").open = !narrow.matches);
narrow.addEventListener("change", foldContents);
foldContents();

addEventListener("beforeprint", () => {
  const closed = all(".printed:not([open])");
  for (const key of closed) key.open = true;
  addEventListener("afterprint", () => closed.forEach((key) => (key.open = false)), { once: true });
});
