import type { FieldMapping, Reading } from "@/lib/model/intake";
import type { IncomingCall, Remarks } from "@/lib/readers/entries";
import { strictlyUnpacked } from "@/lib/readers/look-up";
import { mappedFields } from "@/lib/readers/mapping";
import { inZone, zoneLacking } from "@/lib/readers/timestamp";
import { respellDate } from "@/lib/readers/written-dates";
import { UserError } from "@/lib/util/errors";
import type { JsonObject } from "@/lib/util/json";
import { askByRole } from "./ask";
import { withNativeNames } from "./field-names";
import { fromCells } from "./from-cells";
import { fromRecord } from "./from-record";
import { withStatusRead } from "./status";

/** Reads a record that has native names, and is mapped. `delimiter` is that of its table. */
export function readRecord(
  named: JsonObject,
  delimiter: string | undefined,
  { statusWords, dateOrder, fileTimeZone, projectTimeZone }: Reading,
): { call: IncomingCall; remarks: Omit<Remarks, "ownFields"> } {
  const { record, statusWord } = withStatusRead(named, statusWords);
  const fields = delimiter ? fromCells(record, delimiter) : record;
  const written = respellDate(fields.timestamp ?? null, dateOrder);
  const call = fromRecord(
    written === fields.timestamp ? fields : { ...fields, timestamp: written },
  );

  const lacking = zoneLacking(written);
  if (call.timestamp && lacking) {
    const clock = call.timestamp;
    // A bare date must show as that day, whichever zone the file's clock times are in.
    const zones =
      lacking === "day"
        ? [fileTimeZone ?? projectTimeZone, projectTimeZone]
        : [fileTimeZone ?? "UTC"];
    call.timestamp = new Date(Math.max(...zones.map((zone) => inZone(clock, zone).getTime())));
  }
  return { call, remarks: { statusWord, isZoneless: lacking !== null, isDay: lacking === "day" } };
}

const LITERALLY = { unpacked: strictlyUnpacked, askInMessages: askByRole };

/**
 * A record with nothing made of its flags, its zone or its LangChain messages, and a mapping that
 * overrides every field. Databases hold calls that were read so and have no record key. Only this
 * reading leads back to them, so it must never change. Null where it gives no call.
 */
export function readLiterally(
  source: JsonObject,
  delimiter: string | undefined,
  mapping: FieldMapping,
  { dateOrder }: Reading,
): IncomingCall | null {
  const named = { ...withNativeNames(source, LITERALLY), ...mappedFields(source, mapping) };
  try {
    const fields = delimiter ? fromCells(named, delimiter, LITERALLY) : named;
    const timestamp = respellDate(fields.timestamp ?? null, dateOrder);
    return fromRecord({ ...fields, timestamp }, LITERALLY);
  } catch (error) {
    if (error instanceof UserError) return null;
    throw error;
  }
}
