import type { Result } from "@/lib/model/results";
import { MAX_SCANNED_ROWS } from "../../server/tools/run-sql";
import { REGIONS } from "../../warehouse/rows";
import type { Asset } from "../../warehouse/warehouse";
import type { Journey, Reply } from "../agent";
import * as asks from "../asks/queries";
import { FIGURES, STATUSES, TOPICS } from "../asks/vocabulary";

const canBeScanned = ({ rowCount }: Asset) => rowCount <= MAX_SCANNED_ROWS;

/** For a query that is right, on a table that truly has rows. */
function resultOf({ rows }: Reply, served: Result = "resolved"): Result {
  if (!rows) return "tool_fault";
  return rows.length === 0 || rows[0]?.count === 0 ? "missing_data" : served;
}

export const countRows: Journey = {
  weights: { analyst: 5, engineer: 6 },
  async run(agent) {
    const { name } = agent.pickTable();
    agent.hear(asks.countRows, { table: name });
    const count = (where = "") =>
      agent.query(`select count(*) from ${name}${where}`, "count the rows");
    const whole = await count();
    if (!whole.failed) return resultOf(whole);

    await count();
    if (!agent.persists()) return "tool_fault";
    const part = await count(` where region = '${agent.dice.pick(REGIONS)}'`);
    return resultOf(part, "resolved_partially");
  },
};

export const sampleRows: Journey = {
  weights: { analyst: 4, engineer: 4, steward: 1 },
  async run(agent) {
    const { name } = agent.pickTable(canBeScanned);
    agent.hear(asks.sampleRows, { table: name });
    if (agent.dice.chance(0.5)) await agent.describe(name, "see what it holds");
    const isCareless = agent.dice.chance(0.12);
    if (isCareless) await agent.query(`select * from ${name}`, "get some rows");
    const reply = await agent.query(`select * from ${name} limit 5`, "get a few rows");
    return resultOf(reply, isCareless ? "resolved_after_recovery" : "resolved");
  },
};

/** A wrong guess at how a status is spelt counts no rows, and the user is told "none". */
export const countByStatus: Journey = {
  weights: { analyst: 9, engineer: 1, manager: 12 },
  async run(agent) {
    const topic = agent.dice.pick(
      TOPICS.filter(({ table }) =>
        agent.assetNamed(table).columns.some(({ name }) => name === "status"),
      ),
    );
    const status = agent.dice.pick(STATUSES);
    const { table } = topic;
    agent.hear(asks.countByStatus, { topic, status });
    if (agent.dice.chance(0.4)) await agent.describe(table, "find the status column");
    const sql = `select count(*) from ${table} where status = '${status.guess}'`;
    const guessed = await agent.query(sql, "count them");
    if (guessed.rows?.[0]?.count !== 0) return resultOf(guessed);
    if (!agent.persists()) return status.guess === status.stored ? "missing_data" : "bad_arguments";

    const grouped = `select status, count(*) from ${table} group by status`;
    return resultOf(await agent.query(grouped, "see every status"), "resolved_after_recovery");
  },
};

/** From a stale table, the latest rows are three weeks old and are passed off as this week's. */
export const readLatestFigures: Journey = {
  weights: { analyst: 7, manager: 18 },
  async run(agent) {
    const figure = agent.dice.pick(FIGURES);
    const { name, isStale } = agent.assetNamed(figure.table);
    const days = agent.dice.pick([3, 5, 7, 10]);
    agent.hear(asks.latestFigures, { figure, days });
    await agent.describe(name, "find the date and amount columns");
    const sql = `select computed_at, total_amount from ${name} order by computed_at desc limit ${days}`;
    const result = resultOf(await agent.query(sql, "read the latest days"));
    if (result === "resolved" && !isStale) return result;

    if (agent.dice.chance(0.3))
      await agent.call("list_loads", { name }, "see why days are missing");
    return "missing_data";
  },
};

export const breakDown: Journey = {
  weights: { analyst: 5, manager: 8 },
  async run(agent) {
    const figure = agent.dice.pick(FIGURES.filter(({ table }) => !agent.assetNamed(table).isStale));
    const column = agent.dice.pick(["region", "segment"]);
    agent.hear(asks.breakDown, { figure, column });
    const total = (amount: string) =>
      agent.query(
        `select ${column}, sum(${amount}) from ${figure.table} group by ${column}`,
        `add it up by ${column}`,
      );
    const guesses = agent.dice.chance(0.2);
    if (guesses) await total("amount");
    else await agent.describe(figure.table, "find the amount column");
    return resultOf(await total("total_amount"), guesses ? "resolved_after_recovery" : "resolved");
  },
};

export const findContact: Journey = {
  weights: { analyst: 2, manager: 5 },
  async run(agent) {
    const id = agent.dice.between(1000, 99_999);
    agent.hear(asks.findContact, { id });
    const sql = `select id, email from customers where id = ${id}`;
    const { rows } = await agent.query(sql, "look the customer up");
    return rows?.[0]?.email ? "resolved" : "missing_data";
  },
};

export const compareCounts: Journey = {
  weights: { analyst: 1, engineer: 4 },
  async run(agent) {
    const { name } = agent.pickTable((table) => table.schema === "core" && canBeScanned(table));
    agent.hear(asks.compareCounts, { table: name });
    const count = (table: string) => agent.query(`select count(*) from ${table}`, "count one side");
    const first = await count(name);
    if (!first.rows) return "tool_fault";
    if (agent.dice.chance(0.15)) return "multipart_dropped";
    return resultOf(await count(`stg_${name}`));
  },
};
