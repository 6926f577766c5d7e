import stringWidth from "string-width";
import { expect, test } from "vitest";
import { reportAsHtml } from "./as-html";
import { reportAsText } from "./as-text";

function reportOf(text) {
  const table = {
    columns: [{ heading: "Ask" }, { heading: "Share", numeric: true }],
    rows: [
      [text, { text: "25%", share: 0.25 }],
      ["short", "100%"],
    ],
  };
  return {
    title: "A report",
    scope: "2 calls",
    sections: [{ title: "Asks", sentences: [text], table }],
  };
}

test("trace text cannot steer a terminal", () => {
  const text = reportAsText(reportOf("red\u001b[31m\r\nbell\u0007 \u202eflipped"), 80);
  expect(text.replaceAll("\n", "")).not.toMatch(/[\p{Cc}\p{Bidi_Control}]/u);
  expect(text).toContain("flipped");
});

test("a table wraps to the terminal, loses no word, and lines up beside wide characters", () => {
  const ask = `注文テーブルはありますか ${"a long question ".repeat(10)}ends-here`;
  const lines = reportAsText(reportOf(ask), 50).split("\n");
  expect(Math.max(...lines.map((line) => stringWidth(line)))).toBeLessThanOrEqual(50);
  expect(lines.filter((line) => line.includes("ends-here"))).toHaveLength(2);
  const withFigures = lines.filter((line) => line.endsWith("%"));
  expect(withFigures.map((line) => stringWidth(line))).toEqual([50, 50]);
});

test("trace text stays text in the page, which loads nothing", () => {
  const page = reportAsHtml(reportOf('<img src="x" onerror="alert(1)"></td><script>'));
  expect(page).toContain("&lt;img src=&quot;x&quot;");
  expect(page).not.toMatch(/<(img|script|link)\b/);
  expect(page).toContain("width:25.0%");
});
