// The view is held in the address and nowhere else, so that Back, a reload and a bookmark all bring it back.

export const currentView = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

export function addressOf(view) {
  const query = new URLSearchParams(Object.entries(view).filter(([, value]) => value));
  return `#${query.toString().replaceAll("%3A", ":")}`;
}

/** The address of a list with only these filters. */
export const listAddress = (filters) => addressOf({ view: "list", ...filters });

/** The address of this list with some of its filters changed. */
export const refined = (filters) => addressOf({ ...currentView(), open: "", page: "", ...filters });

/** With `replace`, Back passes over the view that is left. */
export function go(address, { replace = false } = {}) {
  history[replace ? "replaceState" : "pushState"](null, "", address);
  dispatchEvent(new Event("hashchange"));
}
