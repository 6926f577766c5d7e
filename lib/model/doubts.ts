import { plural, truncate } from "@/lib/util/text";

/** What was left open by the records that were kept. Each count is of records. */
export interface Doubts {
  /** The first few status words that were not understood. */
  unknownStatuses: string[];
  withUnknownStatus: number;
  untimed: number;
  /** Paths in the untimed records that hold something like a time. */
  timeLikePaths: string[];
  zoneless: number;
  /** The zone that those were read in. Null when nobody chose one. */
  timeZone: string | null;
  /** No record has a response, and some have a field that was not understood. */
  mayHideResponses: boolean;
  /** Mapped fields that some record had of its own. */
  ownFields: string[];
  /** Duplicates that say something else than the stored call does. */
  contradicting: number;
}

/** Where the reader is, which decides what they can do about a doubt. */
type Place = "command" | "screen" | "request";

const MAX_SHOWN_LENGTH = 40;

const quoted = (texts: readonly string[]) =>
  texts.map((text) => `"${truncate(text, MAX_SHOWN_LENGTH)}"`).join(", ");
const callsHave = (count: number) => plural(count, "call has", "calls have");
const asArgument = (text: string) =>
  /^[\w.=/-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;

function ofStatuses({ withUnknownStatus, unknownStatuses }: Doubts, place: Place): string | null {
  if (withUnknownStatus === 0) return null;
  const advice = {
    command: `To say what a status means, pass --status ${asArgument(`${unknownStatuses[0]}=ok`)} (or error, or cancelled).`,
    screen: "To say what a status means, import the file again and choose in the preview.",
    request: 'Send an HTTP code, "ok", "error" or "cancelled".',
  };
  return `${callsHave(withUnknownStatus)} no status, since ${quoted(unknownStatuses)} ${unknownStatuses.length === 1 ? "is" : "are"} not understood. ${advice[place]}`;
}

function ofUntimed({ untimed, timeLikePaths }: Doubts, place: Place): string | null {
  const [path] = timeLikePaths;
  // A server may leave the time to us, since it sends a call as it happens.
  if (untimed === 0 || (place === "request" && !path)) return null;
  const dated = `${callsHave(untimed)} no time, and so the time of ${place === "request" ? "arrival" : "the import"} stands in.`;
  if (!path) return dated;
  const advice = {
    command: `pass --map ${asArgument(`timestamp=${path}`)}`,
    screen: "import the file again and choose it in the preview",
    request: 'send it as "timestamp"',
  };
  return `${dated} If ${quoted([path])} is the time, ${advice[place]}.`;
}

function ofZoneless({ zoneless, timeZone }: Doubts, place: Place): string | null {
  // A request's times are UTC by its format, and the screen has shown a zone that was chosen.
  if (zoneless === 0 || place === "request" || (place === "screen" && timeZone)) return null;
  const advice =
    place === "command"
      ? "pass it as in --time-zone Europe/Paris"
      : "import the file again and choose it in the preview";
  return `${callsHave(zoneless)} a time without a zone, which was read as ${timeZone ?? "UTC"}. For another zone, ${advice}.`;
}

const NO_RESPONSES = "No call has a response, so nothing shows what users got.";

function ofResponses({ mayHideResponses }: Doubts, place: Place): string | null {
  // A request may hold only the first halves of calls.
  if (!mayHideResponses || place === "request") return null;
  const advice =
    place === "command"
      ? "pass its name as in --map response=Reply"
      : "import the file again and choose it in the preview";
  return `${NO_RESPONSES} If a field holds it, ${advice}.`;
}

function ofOwnFields({ ownFields }: Pick<Doubts, "ownFields">, place: Place): string | null {
  if (ownFields.length === 0 || place === "request") return null;
  return `Records with their own ${quoted(ownFields)} keep it, whatever the mapping says.`;
}

function ofContradicting({ contradicting }: Doubts, place: Place): string | null {
  if (contradicting === 0 || place === "request") return null;
  return `${plural(contradicting, "duplicate differs", "duplicates differ")} from the call that was stored first, which keeps its values. If they are other calls, map their time or arguments. To replace the values, undo the earlier import.`;
}

export function describeDoubts(doubts: Doubts, place: Place): string[] {
  return [ofStatuses, ofUntimed, ofZoneless, ofResponses, ofOwnFields, ofContradicting].flatMap(
    (describe) => describe(doubts, place) ?? [],
  );
}

/** Of the first `read` records of a file. The preview asks about the other doubts. */
export function describeForPreview(
  doubts: Pick<Doubts, "untimed" | "mayHideResponses" | "ownFields">,
  read: number,
): string[] {
  const which = doubts.untimed === read ? "The calls in this file" : "Some calls in this file";
  const untimed = `${which} have no time, so they will be dated today, at the time of the import.`;
  const unanswered = `${NO_RESPONSES} If a field holds it, say so under "Choose which field is which".`;
  return [
    doubts.untimed > 0 && untimed,
    doubts.mayHideResponses && unanswered,
    ofOwnFields(doubts, "screen"),
  ].flatMap((text) => text || []);
}
