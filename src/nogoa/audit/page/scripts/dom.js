// Building blocks. Text only ever becomes text nodes, so nothing in a file can turn into markup.

/** An element, such as h("a.quiet", { href }, "text"). Empty attributes and children are left out. */
export function h(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.className = classes.join(" ");
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  return fill(element, children);
}

/** Replace what an element holds. The keyboard's focus stays on the control with the same id. */
export function fill(element, ...children) {
  const focused = element.contains(document.activeElement) && document.activeElement.id;
  element.replaceChildren();
  for (const child of children.flat(Infinity)) if (child) element.append(child);
  if (focused) byId(focused)?.focus({ preventScroll: true });
  return element;
}

export const byId = (id) => document.getElementById(id);
export const number = new Intl.NumberFormat("en").format;
export const count = (value, noun) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const distinct = (values) => [...new Set(values)];
export const separated = (items, separator) => items.filter(Boolean).map((item, at) => [at > 0 && separator, item]);
export const section = (title, ...children) => h("section", null, h("h2", null, title), children);
export const button = (label, onclick, attributes) => h("button", { type: "button", onclick, ...attributes }, label);
export const shortcut = (letter) => h("kbd", { "aria-hidden": "true" }, letter);

const MOST_AT_ONCE = 500;

/** The first few items, drawn by `draw`, and a button that says how many more there are and shows them. */
export function firstFew(items, limit, draw, wrap = (control) => h("li.more", null, control)) {
  if (items.length <= limit + 1) return items.map(draw);
  const rest = items.slice(limit);
  const label = rest.length > MOST_AT_ONCE + 1 ? `${MOST_AT_ONCE} of ${number(rest.length)}` : number(rest.length);
  const more = wrap(
    button(`Show ${label} more`, () => {
      const shown = firstFew(rest, MOST_AT_ONCE, draw, wrap);
      more.replaceWith(...shown);
      shown[0].querySelector("a")?.focus({ preventScroll: true });
    }),
  );
  return [...items.slice(0, limit).map(draw), more];
}

/** A table that becomes running lines on a phone. `cells` gives the cells of one item. */
export function table(headings, items, cells, limit = 50) {
  const line = (item) =>
    h(
      "tr",
      null,
      cells(item).map((cell) => h("td", null, cell)),
    );
  const more = (control) => h("tr.more", null, h("td", { colspan: headings.length }, control));
  return h(
    "table",
    null,
    h(
      "thead",
      null,
      h(
        "tr",
        null,
        headings.map((heading) => h("th", { scope: "col" }, heading)),
      ),
    ),
    h("tbody", null, firstFew(items, limit, line, more)),
  );
}

export function select(id, label, options, value, onchange) {
  const choices = options.map(([key, text]) => h("option", { value: key, selected: key === value }, text));
  return h("select", { id, "aria-label": label, onchange: (event) => onchange(event.target.value) }, choices);
}

let fading;

/** A passing message, which screen readers speak too. */
export function announce(...content) {
  fill(byId("status"), content);
  clearTimeout(fading);
  fading = setTimeout(() => fill(byId("status")), 8000);
}

export function showDialog(title, ...content) {
  const dialog = byId("dialog");
  const close = button("Close", () => dialog.close());
  fill(dialog, h("header", null, h("h2", { id: "dialog-title" }, title), close), content).showModal();
}
