import { Client } from "@modelcontextprotocol/client";
import { InMemoryTransport } from "@modelcontextprotocol/server";
import { type Batch, type CallRecord, type Catalogue, flush } from "@/kits/typescript/src";
import type { Result } from "@/lib/model/results";
import { getOrMake } from "@/lib/util/collections";
import { createDemoServer, type Fault } from "../server";
import { buildWarehouse, leftBehind, type Warehouse } from "../warehouse/warehouse";
import { Agent, type Journey } from "./agent";
import type { Dice } from "./dice";
import type { User } from "./people";

export interface Release {
  version: string;
  faults: Fault[];
}

export interface PlannedVisit {
  /** Unique. It makes the ids of the visit's calls. */
  id: string;
  startsAt: number;
  user: User;
  journey: Journey;
  release: Release;
  /** Whether the customer's data has left the warehouse that the server reads. */
  hasMoved?: boolean;
}

export interface Traffic {
  calls: CallRecord[];
  /** Each change to the tool list, with the time of the visit that first saw it. */
  catalogues: { since: Date; catalogue: Catalogue }[];
  /** What really became of the visit, by the id of each of its calls. */
  truths: Map<string, Result>;
}

/** One user's connection to one release. It stays open between visits, as real clients' do. */
class Session {
  private readonly client: Client;
  private readonly served: Warehouse = new Map();
  private now = 0;
  private visitId = "";
  private made = 0;

  constructor(
    user: User,
    private readonly dice: Dice,
    private readonly deliver: (batch: Batch) => void,
  ) {
    this.client = new Client({ name: user.program.name, version: "1.0.0" });
  }

  private async connect({ user, release }: PlannedVisit): Promise<void> {
    const server = createDemoServer({
      ...release,
      warehouse: this.served,
      now: () => this.now,
      spend: (milliseconds) => {
        this.now += Math.round((milliseconds * this.dice.between(70, 160)) / 100);
      },
      kit: {
        deliver: this.deliver,
        identify: () => ({ customer: user.customer.name, user: user.name }),
        now: () => this.now,
        newId: () => `${this.visitId}-${this.made++}`,
      },
    });
    const [near, far] = InMemoryTransport.createLinkedPair();
    await Promise.all([server.connect(far), this.client.connect(near)]);
    await this.client.listTools();
  }

  async play(visit: PlannedVisit): Promise<Result> {
    const { id, user } = visit;
    const { client, dice } = this;
    this.now = visit.startsAt;
    this.visitId = id;
    this.made = 0;
    // Each visit finds the warehouse as new, so that no write changes what a later one is told.
    const warehouse = buildWarehouse(user.customer.industry);
    this.served.clear();
    for (const entry of visit.hasMoved ? leftBehind(warehouse) : warehouse)
      this.served.set(...entry);
    if (!client.transport) await this.connect(visit);

    const outcomeId = user.program.sendsAsk ? `goal-${id}` : null;
    const wait = (seconds: number) => {
      this.now += seconds * 1000;
    };
    const agent = new Agent({ client, user, warehouse, dice, outcomeId, wait });
    const result = await visit.journey.run(agent);
    await flush(Infinity);
    return result;
  }

  close(): Promise<void> {
    return this.client.close();
  }
}

/** Runs each visit through a real client, the demo server and the kit, on a simulated clock. */
export async function playVisits(visits: readonly PlannedVisit[], dice: Dice): Promise<Traffic> {
  const traffic: Traffic = { calls: [], catalogues: [], truths: new Map() };
  const batches: Batch[] = [];
  const deliver = (batch: Batch) => void batches.push(batch);
  const sessions = new Map<string, Session>();
  for (const visit of visits) {
    const { user, release } = visit;
    const key = JSON.stringify([user.customer.name, user.name, release]);
    const result = await getOrMake(sessions, key, () => new Session(user, dice, deliver)).play(
      visit,
    );
    for (const { calls, catalogues } of batches.splice(0)) {
      traffic.calls.push(...calls);
      for (const call of calls) traffic.truths.set(call.id, result);
      const since = new Date(visit.startsAt);
      traffic.catalogues.push(...catalogues.map((catalogue) => ({ since, catalogue })));
    }
  }
  for (const session of sessions.values()) await session.close();
  return traffic;
}
