// Where a term lies among the gene's other terms: a path down from the root of its branch, with each of the
// others at the last point that it shares with that path.

import { annotations, hasExperiment, parentsOf, termName } from "./data.js";
import { count, firstFew, h } from "./dom.js";
import { annotationLine } from "./parts.js";

function ancestorsOf(term) {
  const found = new Set([term]);
  for (const reached of found) for (const parent of parentsOf(reached)) found.add(parent);
  return found;
}

/** Of the paths from the root, the one that stays longest with the other terms, and of those the shortest. */
function closestPath(term, lineages) {
  const best = new Map();
  const climb = (at) => {
    if (best.has(at)) return best.get(at);
    const above = parentsOf(at)
      .map(climb)
      .sort((one, other) => other.shared - one.shared || one.path.length - other.path.length);
    const { path, shared } = above[0] ?? { path: [], shared: 0 };
    best.set(at, { path: [...path, at], shared: shared + lineages.filter((lineage) => lineage.has(at)).length });
    return best.get(at);
  };
  return climb(term).path;
}

/** `others` are the gene's other annotations in the same branch. */
export function termPicture(annotation, others) {
  const term = annotations.term[annotation];
  const lineages = others.map((other) => ancestorsOf(annotations.term[other]));
  const path = closestPath(term, lineages);
  const forks = lineages.map((lineage) => path.findLast((step) => lineage.has(step)));

  const leaf = (other) =>
    h(`li.leaf${hasExperiment(other) ? ".experimental" : ""}`, null, annotationLine(other, annotation));
  const steps = [];
  let passed = 0;
  for (const step of path) {
    const here = others.filter((_, at) => forks[at] === step);
    if (!here.length && step !== term && step !== path[0]) {
      passed++;
      continue;
    }
    if (passed) steps.push(h("li.passed", null, `${count(passed, "term")} between`));
    passed = 0;
    const own = here.find((other) => annotations.term[other] === step);
    const leaves = here.filter((other) => other !== own);
    const style =
      step === term ? ".doubted" : own === undefined ? "" : hasExperiment(own) ? ".own.experimental" : ".own";
    steps.push(
      h(
        `li.step${style}`,
        null,
        own === undefined ? h("span", null, termName(step)) : annotationLine(own, annotation),
        leaves.length > 0 && h("ul", null, firstFew(leaves, 4, leaf)),
      ),
    );
  }
  return h(
    "ol.picture",
    { "aria-label": "The path from the root to this term, and where the gene's other terms leave it" },
    steps,
  );
}
