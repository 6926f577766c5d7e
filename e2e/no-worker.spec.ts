import { range } from "@/test/pattern-traffic";
import { expect, test } from "./support/fixtures";
import { firstProject, withOwnProduct } from "./support/own-product";
import { open, rowsOf } from "./support/screens";

const MEGABYTE = "word ".repeat(200_000);

test("without a worker the pages say so, and still list calls of a megabyte", ({
  stranger: page,
}) =>
  withOwnProduct(page, { flags: ["--no-worker"] }, async (product) => {
    const calls = range(0, 20).map((number) => ({
      tool: "read_file",
      outcome_id: `goal-${number}`,
      user_query: `Read file ${number}`,
      response: MEGABYTE,
    }));
    const address = await firstProject(page, product, calls);

    await open(page, `${address}/conversations`);
    await expect(page.getByText("Grading has stopped")).toBeVisible();
    await expect(rowsOf(page, "Conversations")).toHaveCount(calls.length);
    expect((await page.content()).length).toBeLessThan(MEGABYTE.length);
    await expect(await page.request.get(`${address}/conversations?q=fi%00le`)).toBeOK();
  }));
