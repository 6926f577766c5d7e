import { jsonResponse } from "@/app/_access/responses";
import { openApiDocument } from "@/lib/api/openapi";

export function GET(): Response {
  return jsonResponse(openApiDocument());
}
