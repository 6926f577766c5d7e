import { describe, expect, it } from "vitest";
import { listPatterns } from "@/lib/fixes/list-patterns";
import { storeCatalogues } from "@/lib/ingest/catalogues";
import { lapseOf } from "@/lib/signals/fields/reviews";
import { NOON, secondsAfterNoon } from "@/test/calls";
import { testDatabase, testProject } from "@/test/database";
import { conversation, ingestAndExamine, range } from "@/test/pattern-traffic";
import { listDrifts } from "./check-drift";

const { db } = await testDatabase();

const USUAL = { trips: [{ id: 7, driver: "dana", fare: 12 }] };

function traffic(day: number, response: object) {
  const call = { tool: "list_trips", arguments: {}, server_version: `1.${day}`, response };
  return range(day * 24 * 60, 30).flatMap((number) =>
    conversation(number, "List the trips", [call]),
  );
}

async function driftAfter(response: object, outputSchema?: object) {
  const project = await testProject(db);
  if (outputSchema)
    await storeCatalogues(db, project.id, { tools: [{ name: "list_trips", outputSchema }] });
  await ingestAndExamine(db, project.id, [...traffic(0, USUAL), ...traffic(1, response)]);
  return { project, found: await listDrifts(db, project.id) };
}

describe("drift", () => {
  it.each([
    [USUAL, []],
    [{ trips: [{ id: 7, driver: null, fare: 12 }] }, []],
    [{ trips: [] }, [{ kind: "turned_empty", serverVersion: "1.1" }]],
    [{ trips: [{ id: 7, fare: 12 }] }, [{ kind: "field_vanished", field: "trips[].driver" }]],
    [
      { trips: [{ id: 7, driver: "dana", fare: "12" }] },
      [{ kind: "type_changed", was: "number", now: "string" }],
    ],
    [{ ...USUAL, next: "x" }, [{ kind: "field_appeared", field: "next" }]],
  ])("after %j", async (response, expected) => {
    expect((await driftAfter(response)).found).toMatchObject(expected);
  });

  it("is measured against the output schema too, and joins the fix list", async () => {
    const { project, found } = await driftAfter(USUAL, {
      type: "object",
      properties: { journeys: { type: "array" } },
    });
    expect(found).toMatchObject([{ kind: "field_appeared", field: "trips", before: null }]);
    expect((await listPatterns(db, project)).rows).toMatchObject([
      { kind: "drift", conversations: 60 },
    ]);
  });

  it("ends the sign-off of its field, as age does", async () => {
    const { found } = await driftAfter({ trips: [{ id: 7, driver: "dana", fare: "12" }] });
    const review = {
      server: null,
      tool: "list_trips",
      field: "trips[].fare",
      signedBy: "dana",
      savedAt: NOON,
    };
    const other = { ...review, field: "trips[].id" };
    expect(lapseOf(review, found, NOON)).toBe("drift");
    expect(lapseOf(other, found, NOON)).toBeNull();
    expect(lapseOf(other, found, secondsAfterNoon(181 * 86_400))).toBe("age");
  });
});
