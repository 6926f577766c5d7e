import { distinct, getOrMake } from "@/lib/util/collections";
import type { Request } from "./request";

/** So few values are found sooner one by one. */
const FEW = 30;
/** Ids and paths differ most at their ends. */
const ENDING = 24;

/** A tree of the values' endings, with a branch for each character. */
interface Branch {
  next: Map<number, Branch>;
  /** Those with this ending that have not been seen yet. */
  values: string[];
}

const newBranch = (): Branch => ({ next: new Map(), values: [] });

/**
 * For each value, which is in lower case, the index of the first call whose output holds it.
 * Thousands of values take one pass over the outputs, and not a pass each.
 */
export function firstShowing(calls: readonly Request[], sought: string[]): Map<string, number> {
  const values = distinct(sought);
  const root = newBranch();
  for (const value of values.length > FEW ? values : []) {
    let branch = root;
    for (let at = Math.max(0, value.length - ENDING); at < value.length; at++)
      branch = getOrMake(branch.next, value.charCodeAt(at), newBranch);
    branch.values.push(value);
  }

  const found = new Map<string, number>();
  for (const { reading, index } of calls) {
    if (found.size === values.length) break;
    const text = reading.text.toLowerCase();
    if (values.length <= FEW) {
      for (const value of values)
        if (!found.has(value) && text.includes(value)) found.set(value, index);
      continue;
    }
    for (let start = 0; start <= text.length; start++) {
      let branch: Branch | undefined = root;
      for (let end = start; branch; branch = branch.next.get(text.charCodeAt(end++))) {
        if (branch.values.length === 0) continue;
        for (const value of branch.values) if (text.endsWith(value, end)) found.set(value, index);
        branch.values = branch.values.filter((value) => !found.has(value));
      }
    }
  }
  return found;
}
