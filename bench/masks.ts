/**
 * What the masks take out of traffic that holds no secret, and how their cost grows.
 * Usage: npm run bench:masks -- FILE…
 */
import { readFileSync } from "node:fs";
import { readField } from "@/lib/privacy/fields";
import { keyedStandIns } from "@/lib/privacy/marks";
import { maskCall } from "@/lib/privacy/mask-call";
import { Masker, type MaskSettings } from "@/lib/privacy/masker";
import { fromRecord } from "@/lib/readers/native/from-record";
import { groupBy } from "@/lib/util/collections";
import { parseJson } from "@/lib/util/json";
import { plural, printable, truncate } from "@/lib/util/text";

const SECRETS_ONLY: MaskSettings = {
  standIns: keyedStandIns("bench"),
  maskPersonal: false,
  fields: [],
};

const calls = process.argv
  .slice(2)
  .flatMap((file) => readFileSync(file, "utf8").split("\n").filter(Boolean))
  .map((line) => fromRecord(parseJson(line)));

function listMasked(
  title: string,
  settings: MaskSettings,
  counts: (mark: string) => boolean,
): void {
  const taken: string[] = [];
  const masker = new Masker({
    ...settings,
    onMasked: (value, mark) => counts(mark) && taken.push(`${mark.replace(/-.*/, "]")} ${value}`),
  });
  for (const call of calls) maskCall(call, masker);
  const alike = groupBy(taken, (value) => value);
  console.log(
    `${title}: ${taken.length} masks of ${plural(alike.size, "value")} in ${plural(calls.length, "call")}`,
  );
  for (const [value, { length }] of alike)
    console.log(`  ${length} × ${truncate(printable(value), 100)}`);
}

/** Each begins something that a mask looks for, and never finishes it. */
const AWKWARD =
  String.raw`a a1 aB3_ password= token: password:" key="a key=a; secret:\n\x20\x20 --token\x20 {"a": {"a":" [" ["a", \\ \\\\n %25 ://a: ://a:b@ a@ a.b@c. eyJaaaaaaaaa. sk- xoxb-a- SG.a Bearer\x20 mysql\x20-p\x20 curl\x20-u\x20a -----BEGIN\x20PRIVATE\x20KEY----- -----END\x20PRIVATE\x20KEY----- QUJD QUJDQUJD\n 1\x20 01- DE89 <salary> salary:[ salary: salary,key\n data:\nkind:\x20Secret\n \x20 \n Cookie:a=b Authorization:\x20a <password>`
    .split(" ")
    .map((piece) => piece.replaceAll("\\x20", " ").replace(/(?<!\\)\\n/g, "\n"));

function measureGrowth(): void {
  const masker = new Masker({ ...SECRETS_ONLY, maskPersonal: true, fields: [readField("salary")] });
  function millisecondsFor(piece: string, length: number): number {
    const text = piece.repeat(length / piece.length);
    const start = performance.now();
    masker.text(text);
    return performance.now() - start;
  }
  const fastest = (piece: string, length: number) =>
    Math.min(millisecondsFor(piece, length), millisecondsFor(piece, length));
  const timed = AWKWARD.map((piece) => {
    const [short, long] = [fastest(piece, 50_000), fastest(piece, 400_000)];
    return { piece, long, ratio: long / short };
  });
  console.log(`Eight times the text, for ${AWKWARD.length} awkward texts. The slowest:`);
  for (const { piece, long, ratio } of timed.sort((a, b) => b.long - a.long).slice(0, 8))
    console.log(
      `  ${ratio.toFixed(1)} times as long, ${long.toFixed(0)} ms: ${JSON.stringify(piece)}`,
    );
}

const isOfASecret = (mark: string) => /^\[(?:masked|secret)/.test(mark);
listMasked("Secrets", SECRETS_ONLY, isOfASecret);
listMasked("Personal data", { ...SECRETS_ONLY, maskPersonal: true }, (mark) => !isOfASecret(mark));
measureGrowth();
