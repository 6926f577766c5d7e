import { Client } from "@modelcontextprotocol/client";
import { InMemoryTransport } from "@modelcontextprotocol/server";
import { type Batch, type CallRecord, type Catalogue, flush } from "@/kits/typescript/src";
import type { Result } from "@/lib/model/results";
import { createDemoServer, type Fault } from "../server";
import { buildWarehouse } from "../warehouse/warehouse";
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
}

export interface Traffic {
  calls: CallRecord[];
  /** Each change to the tool list, with the time of the visit that first saw it. */
  catalogues: { since: Date; catalogue: Catalogue }[];
  /** What really became of the visit, by the id of each of its calls. */
  truths: Map<string, Result>;
}

async function playVisit(visit: PlannedVisit, dice: Dice, deliver: (batch: Batch) => void) {
  const { id, user, release } = visit;
  const warehouse = buildWarehouse(user.customer.industry);
  let now = visit.startsAt;
  let made = 0;
  const server = createDemoServer({
    ...release,
    warehouse,
    spend(milliseconds) {
      now += Math.round((milliseconds * dice.between(70, 160)) / 100);
    },
    kit: {
      deliver,
      identify: () => ({ customer: user.customer.name, user: user.name }),
      now: () => now,
      newId: () => `${id}-${made++}`,
    },
  });
  const client = new Client({ name: user.program.name, version: "1.0.0" });
  const [near, far] = InMemoryTransport.createLinkedPair();
  await Promise.all([server.connect(far), client.connect(near)]);
  await client.listTools();

  const outcomeId = dice.chance(user.program.cooperation) ? `goal-${id}` : null;
  const wait = (seconds: number) => {
    now += seconds * 1000;
  };
  const result = await visit.journey.run(new Agent({ client, warehouse, dice, outcomeId, wait }));
  await client.close();
  await flush(Infinity);
  return result;
}

/** Runs each visit through a real client, the demo server and the kit, on a simulated clock. */
export async function playVisits(visits: readonly PlannedVisit[], dice: Dice): Promise<Traffic> {
  const traffic: Traffic = { calls: [], catalogues: [], truths: new Map() };
  const batches: Batch[] = [];
  const deliver = (batch: Batch) => void batches.push(batch);
  for (const visit of visits) {
    const result = await playVisit(visit, dice, deliver);
    for (const { calls, catalogues } of batches.splice(0)) {
      traffic.calls.push(...calls);
      for (const call of calls) traffic.truths.set(call.id, result);
      const since = new Date(visit.startsAt);
      traffic.catalogues.push(...catalogues.map((catalogue) => ({ since, catalogue })));
    }
  }
  return traffic;
}
