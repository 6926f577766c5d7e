import { expect, test } from "vitest";
import { findVendorKeys } from "./vendor-rules";

const a = (length: number) => "a".repeat(length);

test.each([
  ["npm_", a(36)],
  ["xoxb-", "1-a-a"],
  ["xapp-", "1-a-a"],
  ["https://hooks.slack.com/services/", "Ta/Ba/a"],
  ["sk-", `${a(20)}T3BlbkFJ${a(20)}`],
  ["sk-ant-api03-", `${a(90)}AA`],
  ["gsk_", a(52)],
  ["hf_", a(34)],
  ["lin_api_", a(32)],
  ["ntn_", "1".repeat(46)],
  ["SG.", `${a(22)}.${a(43)}`],
  ["shpat_", a(32)],
  ["ghp_", a(36)],
  ["github_pat_", a(82)],
  ["glpat-", a(20)],
  ["glc_", a(32)],
  ["glsa_", `${a(32)}_${a(8)}`],
  ["ops_", btoa(JSON.stringify({ a: a(80) }))],
  ["hvs.", a(90)],
  ["vcp_", a(24)],
  ["dapi", a(32)],
  ["dckr_pat_", a(27)],
  ["figd_", a(40)],
])("a key that begins with %s reaches its vendor's rule", (prefix, body) => {
  expect(findVendorKeys(prefix + body)).toEqual([{ start: 0, end: (prefix + body).length }]);
});
