import PgBoss from "pg-boss";
import { type DatabaseAddress, EMBEDDED_LOGIN } from "@/db/client";
import { logFault } from "@/lib/runtime/log";

function loginTo(address: DatabaseAddress): PgBoss.DatabaseOptions {
  if ("socketFolder" in address)
    return { ...EMBEDDED_LOGIN, host: address.socketFolder, ssl: false };
  // Its driver would otherwise read sslmode=require more strictly than ours does.
  const separator = address.url.includes("?") ? "&" : "?";
  return { connectionString: `${address.url}${separator}uselibpqcompat=true` };
}

export async function startBoss(address: DatabaseAddress): Promise<PgBoss> {
  // A job only says "look at this project", so a finished one is of no interest.
  const retention = { archiveCompletedAfterSeconds: 600, deleteAfterHours: 1 };
  const boss = new PgBoss({ ...loginTo(address), ...retention, max: 2 });
  boss.on("error", (error) => logFault(error, "The job queue failed"));
  // It does not await marking a job as done, which would end the process when the database is away.
  process.on("unhandledRejection", (error) => logFault(error, "A background step failed"));
  return boss.start();
}
