import type { Name } from "@/lib/grading/language/look-up";
import type { Json } from "@/lib/model/json";
import type { ShownRecord } from "./records";

const NOTICE_KEY = /^(note|notice|message|msg|hint|warning|reason|ok|success)$/i;
const JOB_KEY = /^(job|task|request|operation|query)_?id$/i;

/** The name said back, with no more than a notice, a null result or a promise of one. */
export function isReceipt({ fields, names, key, isListed }: ShownRecord): boolean {
  if (isListed || key !== "") return false;
  const rest = Object.entries(fields).filter(([, value]) => !names.includes(scalarText(value)));
  const isUnderWay = /^(queued|pending|accepted|running|processing)$/i.test(
    scalarText(fields.status),
  );
  const namesAJob = "name" in fields && Object.keys(fields).some((inner) => JOB_KEY.test(inner));
  return (
    (isUnderWay && namesAJob) ||
    rest.every(
      ([inner, value]) => NOTICE_KEY.test(inner) || (/^(result|data)$/.test(inner) && !value),
    )
  );
}

function scalarText(value: Json | undefined): string {
  return typeof value === "object" || value === undefined ? "" : String(value);
}

/** PAY-12 came back, and PAY-13 was asked for. */
export function hasSiblingName({ names }: ShownRecord, name: Name): boolean {
  const shapeOf = (text: string) => text.replace(/\d/g, "0");
  return names.some((shown) => shown !== name.text && shapeOf(shown) === shapeOf(name.text));
}
