import type { Drift } from "@/db/schema/signals";
import { distinct, groupBy, sum } from "@/lib/util/collections";
import { chanceOfExcess, type Fraction } from "@/lib/util/statistics";
import { type Feature, type Outcome, shows } from "./features";
import { parentOf, type Shape } from "./shape";

/** Conversations that got the same outcome from a tool, on one day and server version. */
export interface Observed extends Outcome {
  period: string;
  first: Date;
  serverVersion: string | null;
  count: number;
}

export type Found = Omit<Drift, "projectId" | "id" | "server" | "tool">;

export const BASELINE_DAYS = 28;
const BASELINE_MS = BASELINE_DAYS * 86_400_000;
const FEWEST_BEFORE = 20;
const FEWEST_AFTER = 4;
/** Very low, because every field of every tool is tested on every day. */
const CHANCE = 0.00001;
/** So many conversations in a row without it, and it is over. */
const ENDED_AFTER = 10;

function fractionOf(observed: readonly Observed[], feature: Feature): Fraction {
  const fraction = { count: 0, total: 0 };
  for (const each of observed) {
    const isShown = shows(each, feature);
    if (isShown !== null) fraction.total += each.count;
    if (isShown) fraction.count += each.count;
  }
  return fraction;
}

interface Period extends Fraction {
  start: number;
  observed: Observed[];
}

const addUp = (periods: readonly Fraction[]): Fraction => ({
  count: sum(periods.map(({ count }) => count)),
  total: sum(periods.map(({ total }) => total)),
});

/** The shortest run of these periods that has so many conversations. */
function enoughOf(periods: readonly Period[], least: number): Fraction {
  const last = periods.findIndex((_, place) => addUp(periods.slice(0, place + 1)).total >= least);
  return addUp(last < 0 ? periods : periods.slice(0, last + 1));
}

function isBreak({ kind }: Feature, before: Fraction, after: Fraction): boolean {
  if (after.count < FEWEST_AFTER) return false;
  const [was, is] = [before.count / before.total, after.count / after.total];
  // Searches are often empty for good reasons. A field of the wrong type never is.
  const isPlain =
    kind === "turned_empty" ? was <= 0.5 && is >= 0.8 : was === 0 || (was <= 0.05 && is >= 0.5);
  return isPlain && chanceOfExcess(after, before) < CHANCE;
}

function periodsOf(history: readonly Observed[], feature: Feature): Period[] {
  return [...groupBy(history, ({ period }) => period).values()]
    .map((observed) => ({
      observed,
      start: observed[0].first.getTime(),
      ...fractionOf(observed, feature),
    }))
    .filter(({ total }) => total > 0);
}

function foundFrom(
  feature: Feature,
  periods: readonly Period[],
  was: string | null,
  before: Fraction | null,
): Found[] {
  const onset = periods.flatMap(({ observed }) => observed).find((each) => shows(each, feature));
  if (!onset) return [];
  const latest = enoughOf(periods.toReversed(), ENDED_AFTER);
  const usual = before ? before.count / before.total : 0;
  const hasEnded = latest.total >= ENDED_AFTER && latest.count / latest.total <= usual;
  const { first: since, serverVersion } = onset;
  return [{ ...feature, was, since, serverVersion, before, after: addUp(periods), hasEnded }];
}

const typesIn = (history: readonly Observed[], field: string) =>
  distinct(history.flatMap(({ shape }) => shape?.get(field) ?? [])).filter(
    (type) => type !== "null",
  );

/** Where fields come and go with the arguments, as a query's columns do, a new one is no news. */
function hasFixedFields(baseline: readonly Observed[], field: string): boolean {
  const siblings = distinct(baseline.flatMap(({ shape }) => [...(shape?.keys() ?? [])])).filter(
    (path) => path !== field && parentOf(path) === parentOf(field),
  );
  return siblings.every((path) => {
    const { count, total } = fractionOf(baseline, {
      kind: "field_vanished",
      field: path,
      now: null,
    });
    return count <= total / 2;
  });
}

function againstHistory(history: readonly Observed[], feature: Feature): Found[] {
  const periods = periodsOf(history, feature);
  for (const [place, { start, count }] of periods.entries()) {
    if (count === 0) continue;
    const earlier = periods.slice(0, place).filter((period) => period.start >= start - BASELINE_MS);
    const later = periods.slice(place);
    const before = addUp(earlier);
    if (before.total < FEWEST_BEFORE) continue;
    // A thin day is judged along with those after it.
    const isOnset = [1, FEWEST_AFTER, 3 * FEWEST_AFTER].some((least) =>
      isBreak(feature, before, enoughOf(later, least)),
    );
    if (!isOnset) continue;

    const baseline = earlier.flatMap(({ observed }) => observed);
    const was = feature.field
      ? typesIn(baseline, feature.field).filter((type) => type !== feature.now)
      : [];
    if (feature.kind === "type_changed" && was.length === 0) continue;
    if (feature.kind === "field_appeared" && !hasFixedFields(baseline, feature.field ?? ""))
      continue;
    return foundFrom(feature, later, was.join(",") || null, before);
  }
  return [];
}

function breaksSchema(declared: Shape, { kind, field, now }: Feature): boolean {
  if (field === null) return false;
  const types = declared.get(field);
  if (kind === "type_changed")
    return types !== undefined && types.length > 0 && !types.includes(now ?? "");
  const isListed = [...declared.keys()].some((path) => parentOf(path) === parentOf(field));
  return kind === "field_appeared" && isListed && types === undefined;
}

function featuresIn(history: readonly Observed[]): Feature[] {
  const shapes = distinct(history.flatMap(({ shape }) => shape ?? []));
  const fields = distinct(shapes.flatMap((shape) => [...shape.keys()]));
  return [
    { kind: "turned_empty", field: null, now: null },
    ...fields.flatMap((field): Feature[] => {
      const isInAll = shapes.every((shape) => shape.has(field));
      const comings = isInAll
        ? (["field_appeared"] as const)
        : (["field_appeared", "field_vanished"] as const);
      const types = distinct(shapes.flatMap((shape) => shape.get(field) ?? [])).filter(
        (type) => type !== "null",
      );
      return [
        ...comings.map((kind) => ({ kind, field, now: null })),
        ...types.map((now) => ({ kind: "type_changed" as const, field, now })),
      ];
    }),
  ];
}

/** How one tool's answers have departed from its output schema or its own past. `history` is in order. */
export function findDrift(
  history: readonly Observed[],
  declared: { shape: Shape; since: Date } | null,
): Found[] {
  const underSchema = history.filter(({ first }) => declared && first >= declared.since);
  return featuresIn(history).flatMap((feature) => {
    const learnt = againstHistory(history, feature);
    if (learnt.length > 0 || !declared || !breaksSchema(declared.shape, feature)) return learnt;
    const was = declared.shape.get(feature.field ?? "")?.join(",") ?? null;
    return foundFrom(feature, periodsOf(underSchema, feature), was, null);
  });
}
