import { randomUUID } from "node:crypto";
import type { IncomingCall } from "@/lib/formats/entries";
import { toRecord } from "@/lib/formats/native/to-record";
import type { Call } from "@/lib/model/call";
import { hashOf } from "@/lib/model/hash";
import { maskCredentials } from "./mask-credentials";
import { threadKeyOf } from "./threads";

/** A call that is ready to store. */
export interface DigestedCall extends Call {
  contentHash: string;
  threadKey: string;
  timedOnArrival: boolean;
  importId: string | null;
}

function contentHashOf(call: IncomingCall): string {
  return hashOf(toRecord({ ...call, id: null }));
}

/** After a change to a call's content. */
export function redigest<Digested extends DigestedCall>(call: Digested): Digested {
  const asSent = call.timedOnArrival ? { ...call, timestamp: null } : call;
  return { ...call, contentHash: contentHashOf(asSent), threadKey: threadKeyOf(call) };
}

/** Digests the calls of one file (`importId`) or one request (null), in their order. */
export function createDigester(importId: string | null): (call: IncomingCall) => DigestedCall {
  const arrival = Date.now();
  const timesSeen = new Map<string, number>();
  let untimedCalls = 0;

  function idFromContent(call: IncomingCall, contentHash: string): string {
    // With no time either, a resent request cannot be told from the same call made again.
    if (importId === null && call.timestamp === null) return randomUUID();
    const occurrence = (timesSeen.get(contentHash) ?? 0) + 1;
    timesSeen.set(contentHash, occurrence);
    return `${contentHash.slice(0, 24)}-${occurrence}`;
  }

  return (incoming) => {
    const masked = maskCredentials(incoming);
    const contentHash = contentHashOf(masked);
    const call = {
      ...masked,
      id: masked.id ?? idFromContent(masked, contentHash),
      // A millisecond apart, which keeps them in the order that they were sent.
      timestamp: masked.timestamp ?? new Date(arrival + untimedCalls++),
    };
    const timedOnArrival = masked.timestamp === null;
    return { ...call, contentHash, threadKey: threadKeyOf(call), timedOnArrival, importId };
  };
}
