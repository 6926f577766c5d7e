import { randomUUID } from "node:crypto";
import type { Call } from "@/lib/model/call";
import type { IncomingCall } from "@/lib/readers/entries";
import { toRecord } from "@/lib/readers/native/to-record";
import { hashOfText } from "@/lib/util/hash";
import { canonicalJson, type Json, stringifyJson } from "@/lib/util/json";
import { threadKeyOf } from "./threads";

/** A call that is ready to store. */
export interface HashedCall extends Call {
  contentHash: string;
  threadKey: string;
  timedOnArrival: boolean;
  importId: string | null;
  /** The response as it was hashed, kept because writing it costs more than hashing it. */
  written?: { response: Json; json: string };
}

/** `hashOf` the call's record without its id, and the response as it is stored. */
function hashContent(call: IncomingCall): Pick<HashedCall, "contentHash" | "written"> {
  const { response } = call;
  const json = stringifyJson(response);
  const record = toRecord(call);
  const members = Object.keys(record)
    .filter((name) => name !== "id")
    .sort()
    .map((name) => {
      const isWritten = name === "response" && typeof response === "string";
      return `"${name}":${isWritten ? json : canonicalJson(record[name] ?? null)}`;
    });
  return { contentHash: hashOfText(`{${members.join(",")}}`), written: { response, json } };
}

/** A copy of a call may have been given another response since. */
export function responseJsonOf({ response, written }: HashedCall): string {
  return written?.response === response ? written.json : stringifyJson(response);
}

/** After a change to a call's content. */
export function rehash<Hashed extends HashedCall>(call: Hashed): Hashed {
  const asSent = call.timedOnArrival ? { ...call, timestamp: null } : call;
  return { ...call, ...hashContent(asSent), threadKey: threadKeyOf(call) };
}

export const stemOfHash = (contentHash: string) => contentHash.slice(0, 24);

/** The id of a call that came without one. `count` tells apart those that are alike. */
export const idFromHash = (contentHash: string, count: number) =>
  `${stemOfHash(contentHash)}-${count}`;

export const isIdFromContent = (id: string) => /^[\da-f]{24}-\d+$/.test(id);

/** Says for which time a hash is seen, from 1. */
export function createCounter(): (hash: string) => number {
  // By 52 bits of the hash, since a file may hold millions.
  const timesSeen = new Map<number, number>();
  return (hash) => {
    const key = Number.parseInt(hash.slice(0, 13), 16);
    const occurrence = (timesSeen.get(key) ?? 0) + 1;
    timesSeen.set(key, occurrence);
    return occurrence;
  };
}

/** Hashes the scrubbed calls of one file (`importId`) or one request (null), in their order. */
export function createHasher(importId: string | null): (call: IncomingCall) => HashedCall {
  const arrival = Date.now();
  const count = createCounter();
  let untimedCalls = 0;

  function idFromContent(call: IncomingCall, contentHash: string): string {
    // With no time either, a resent request cannot be told from the same call made again.
    if (importId === null && call.timestamp === null) return randomUUID();
    return idFromHash(contentHash, count(contentHash));
  }

  return (scrubbed) => {
    const { contentHash, written } = hashContent(scrubbed);
    // Node 20 is slow to add fields to a spread copy, so the copy comes after them.
    return {
      contentHash,
      written,
      threadKey: threadKeyOf(scrubbed),
      timedOnArrival: scrubbed.timestamp === null,
      importId,
      ...scrubbed,
      id: scrubbed.id ?? idFromContent(scrubbed, contentHash),
      // A millisecond apart, which keeps them in the order that they were sent.
      timestamp: scrubbed.timestamp ?? new Date(arrival + untimedCalls++),
    };
  };
}
