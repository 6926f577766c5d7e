import { warnOnce } from "../warn";
import { type Destination, type Parcel, RetryLater } from "./destination";

export interface Stats {
  /** Calls that the dashboard has stored. */
  sent: number;
  /** Calls that were lost: to a full buffer, a refusal, a long outage or a failing `redact`. */
  dropped: number;
  /** Calls in the buffer. */
  waiting: number;
}

const LINGER_MS = 1000;
const BATCH_CALLS = 500;
const BATCH_BYTES = 1024 * 1024;
const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 30_000;
/** About ten minutes' worth. Without an end, one batch that always fails would block the rest. */
const MAX_ATTEMPTS = 30;

/** A bounded buffer that empties itself in the background, one batch at a time and in order. */
export class Shipper {
  /** A batch stays at the front until it has arrived, so that an exit can still send it. */
  private readonly calls: { json: string; bytes: number }[] = [];
  private bytes = 0;
  private readonly latestCatalogues = new Map<string | undefined, string>();
  private readonly unsentCatalogues = new Map<string | undefined, string>();
  private failures = 0;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private draining: Promise<void> | undefined;

  constructor(
    private readonly destination: Destination,
    private readonly maxBytes: number,
    private readonly stats: Stats,
    /** Holds this shipper for as long as it has something to send. */
    private readonly busy: Set<Shipper>,
  ) {}

  addCall(json: string): void {
    const bytes = Buffer.byteLength(json);
    if (this.bytes + bytes > this.maxBytes) {
      this.stats.dropped++;
      warnOnce("the buffer is full, so calls are being dropped");
      return;
    }
    this.calls.push({ json, bytes });
    this.bytes += bytes;
    this.stats.waiting++;
    const hasBatch = this.calls.length >= BATCH_CALLS || this.bytes >= BATCH_BYTES;
    if (hasBatch && this.failures === 0) void this.drain();
    else this.drainIn(LINGER_MS);
  }

  addCatalogue(server: string | undefined, json: string): void {
    if (this.latestCatalogues.get(server) === json) return;
    this.latestCatalogues.set(server, json);
    this.unsentCatalogues.set(server, json);
    this.drainIn(LINGER_MS);
  }

  /** Sends until nothing is left or a batch fails. Never rejects. */
  drain(): Promise<void> {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.busy.add(this);
    this.draining ??= Promise.resolve().then(() => this.sendAll());
    return this.draining;
  }

  drainBlocking(deadline: number): void {
    while (!this.isEmpty() && Date.now() < deadline) {
      const parcel = this.nextParcel();
      if (!this.destination.sendBlocking?.(parcel, deadline - Date.now())) return;
      this.remove(parcel, 0);
    }
  }

  private drainIn(delayMs: number): void {
    if (this.timer || this.draining) return;
    this.busy.add(this);
    this.timer = setTimeout(() => this.drain(), delayMs);
    this.timer.unref?.();
  }

  private async sendAll(): Promise<void> {
    let retryInMs: number | undefined;
    while (!this.isEmpty() && retryInMs === undefined) {
      const parcel = this.nextParcel();
      try {
        this.remove(parcel, await this.destination.send(parcel));
        this.failures = 0;
      } catch (error) {
        retryInMs = this.noteFailure(parcel, error);
      }
    }
    this.draining = undefined;
    if (retryInMs === undefined) this.busy.delete(this);
    else this.drainIn(retryInMs);
  }

  /** Returns how long to wait. */
  private noteFailure(parcel: Parcel, error: unknown): number {
    warnOnce("cannot reach the dashboard, and will keep trying", error);
    this.failures++;
    if (this.failures % MAX_ATTEMPTS === 0) {
      warnOnce("gave up on a batch of calls");
      this.remove(parcel, parcel.calls.length);
      this.latestCatalogues.clear();
    }
    const backOff = Math.min(FIRST_RETRY_MS * 2 ** (this.failures - 1), LONGEST_RETRY_MS);
    const askedFor = error instanceof RetryLater ? error.afterMs : 0;
    // The jitter keeps a fleet from coming back all at once.
    const jittered = backOff * (0.5 + Math.random() / 2);
    return Math.max(jittered, Math.min(askedFor, 10 * LONGEST_RETRY_MS));
  }

  private isEmpty(): boolean {
    return this.calls.length === 0 && this.unsentCatalogues.size === 0;
  }

  private nextParcel(): Parcel {
    const calls: string[] = [];
    let bytes = 0;
    for (const call of this.calls) {
      if (calls.length === BATCH_CALLS || bytes >= BATCH_BYTES) break;
      calls.push(call.json);
      bytes += call.bytes;
    }
    return { calls, catalogues: [...this.unsentCatalogues.values()] };
  }

  private remove(parcel: Parcel, lost: number): void {
    for (const call of this.calls.splice(0, parcel.calls.length)) this.bytes -= call.bytes;
    for (const [server, json] of this.unsentCatalogues) {
      if (parcel.catalogues.includes(json)) this.unsentCatalogues.delete(server);
    }
    this.stats.waiting -= parcel.calls.length;
    this.stats.sent += parcel.calls.length - lost;
    this.stats.dropped += lost;
  }
}
