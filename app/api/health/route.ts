import { promptly } from "@/app/_access/load";
import { errorResponse, jsonResponse } from "@/app/_access/responses";
import { checkHealth } from "@/lib/api/health";
import { getDatabase } from "@/lib/runtime/database";

export const dynamic = "force-dynamic";

export function GET(): Promise<Response> {
  return promptly(checkHealth(getDatabase())).then((health) => jsonResponse(health), errorResponse);
}
