import type { Doubts } from "@/lib/model/doubts";
import type { Reading } from "@/lib/model/intake";
import type { JsonObject } from "@/lib/util/json";
import type { ReadEntry } from "./entries";
import { objectIn, scalarText } from "./look-up";
import { fieldNamed } from "./native/field-names";
import { looksLikeTime } from "./written-dates";

const MAX_NAMED = 20;
const UNTIMED_SEARCHED = 100;
/** A long number may as well be an id or an amount, so its name must speak for it. */
const NAMES_A_TIME = /time|date|day|when|epoch|start|created|logged|(\b|_)(at|ts|t)$|edAt$/i;

function timeLikePathsIn(source: JsonObject, prefix = ""): string[] {
  return Object.entries(source).flatMap(([name, value]) => {
    if (!prefix && !["metadata", "timestamp", undefined].includes(fieldNamed(name))) return [];
    const isNumber = /^\d+([.,]\d+)?$/.test(scalarText(value));
    if (looksLikeTime(value) && (!isNumber || NAMES_A_TIME.test(name))) return prefix + name;
    return prefix ? [] : timeLikePathsIn(objectIn(value), `${name}.`);
  });
}

function addSome(named: Set<string>, more: readonly string[]): void {
  for (const name of more) if (named.size < MAX_NAMED) named.add(name);
}

/** Sums up what the records that were kept leave open. */
export class DoubtLog {
  private readonly counts = { withUnknownStatus: 0, untimed: 0, zoneless: 0 };
  private readonly unknownStatuses = new Set<string>();
  private readonly timeLikePaths = new Set<string>();
  private readonly ownFields = new Set<string>();
  private hasResponse = false;
  private hasSpareField = false;

  constructor(private readonly reading: Pick<Reading, "fileTimeZone" | "mapping">) {}

  add(entry: ReadEntry): void {
    const { statusWord, isZoneless, isDay, ownFields } = entry.remarks;
    if (statusWord?.status === null) {
      this.counts.withUnknownStatus++;
      addSome(this.unknownStatuses, [statusWord.word]);
    }
    if (isZoneless && !isDay) this.counts.zoneless++;
    addSome(this.ownFields, ownFields);
    if (!("call" in entry)) return;
    const { response, shape, metadata, timestamp } = entry.call;
    this.hasResponse ||= response !== null || shape !== null;
    this.hasSpareField ||=
      !this.hasResponse && Object.keys(metadata ?? {}).some((name) => this.isSpare(name));
    if (timestamp === null && this.counts.untimed++ < UNTIMED_SEARCHED)
      addSome(this.timeLikePaths, timeLikePathsIn(entry.source));
  }

  private isSpare(name: string): boolean {
    return name !== "status_as_sent" && !Object.values(this.reading.mapping).includes(name);
  }

  get doubts(): Omit<Doubts, "contradicting"> {
    return {
      ...this.counts,
      unknownStatuses: [...this.unknownStatuses],
      timeLikePaths: [...this.timeLikePaths],
      mayHideResponses: this.hasSpareField && !this.hasResponse,
      ownFields: [...this.ownFields],
      timeZone: this.reading.fileTimeZone,
    };
  }
}
