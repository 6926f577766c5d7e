import { endOf, type Finding, matchAt, matchesOf } from "./marks";

const ARMOUR =
  /-{4,5} ?(BEGIN|END) [A-Z\d ]{0,30}(?:PRIVATE KEY(?: BLOCK)?|Static key V1) ?-{4,5}|(Private-Lines): \d+/gi;

/** Line numbers, a diff's signs, a log's prefix or a program's quotes may stand between its lines. */
const MAX_GAP = 100;
/** The headers of an encrypted key or of PGP stand before its first line. */
const MAX_HEADERS = 300;
const LINE_OF_KEY = /[A-Za-z\d+/]{16,}={0,2}/g;
/** A last line may be of any length. */
const SHORT_LINE =
  /(?:[^A-Za-z\\]|\\+[nrt]){1,20}?[A-Za-z\d+/]{1,15}={0,2}(?=[\r\n"'\\…]|\.\.\.|$)/y;

const isOfAKey = (line: string) => /\d/.test(line) || /[A-Z].*[A-Z].*[A-Z]/.test(line);

/** How far the lines of a key go on, in a text that begins where its armour ends. */
function reachIn(text: string, firstGap: number): number {
  let reach = 0;
  for (let line = matchAt(text, LINE_OF_KEY, 0); line; line = LINE_OF_KEY.exec(text)) {
    if (line.index - reach > (reach === 0 ? firstGap : MAX_GAP)) break;
    if (isOfAKey(line[0])) reach = endOf(line);
  }
  return reach;
}

const withShortLine = (text: string, reach: number) =>
  reach + (matchAt(text, SHORT_LINE, reach)?.[0].length ?? 0);

const reversed = (text: string) => text.split("").reverse().join("");

/** PEM, PGP and PuTTY, whole or with one end cut off. */
function findArmoured(text: string): Finding[] {
  const marks = matchesOf(text, ARMOUR);
  const isEnd = (mark?: RegExpExecArray) => mark?.[1]?.toUpperCase() === "END";
  return marks.flatMap((mark, place): Finding | [] => {
    const [previous, next] = [marks[place - 1], marks[place + 1]];
    if (isEnd(mark)) {
      const before = text.slice(previous ? endOf(previous) : 0, mark.index);
      const reach = reachIn(reversed(before), MAX_GAP);
      return reach > 0 ? { start: mark.index - reach, end: endOf(mark) } : [];
    }
    const after = text.slice(endOf(mark), next?.index);
    const reach = reachIn(after, MAX_HEADERS);
    const isClosed = next && isEnd(next) && after.length - reach <= MAX_GAP;
    if (isClosed) return { start: mark.index, end: endOf(next) };
    const length = withShortLine(after, reach);
    return length > 0 ? { start: mark.index, end: endOf(mark) + length } : [];
  });
}

/** How PKCS #1, PKCS #8, SEC 1 and OpenSSH begin in base64. A certificate begins otherwise. */
const FIRST_LINE =
  /MII[A-Za-z\d+/]{2}[AQgw]IBA(?:AK|DAN)|MIG.AgEAM|M[A-H].CAQ[AE][wE]|b3BlbnNzaC1rZXktdjE/g;

/** A variable often holds a key without its armour. */
function findBare(text: string): Finding[] {
  const starts = matchesOf(text, FIRST_LINE).map(({ index }) => index);
  return starts.flatMap((start, place) => {
    const after = text.slice(start, starts[place + 1]);
    const reach = reachIn(after, 0);
    return reach >= 60 ? { start, end: start + withShortLine(after, reach) } : [];
  });
}

const ANY_SIGN = new RegExp(`----|Private-Lines|${FIRST_LINE.source}`);

export function findPrivateKeys(text: string): Finding[] {
  return ANY_SIGN.test(text) ? [...findArmoured(text), ...findBare(text)] : [];
}
