import { jsonResponse } from "@/app/_access/responses";
import type { OtlpReply } from "@/lib/ingest/ingest-otlp";
import { encodeMessage } from "@/lib/readers/spans/otlp-protobuf";

/** The google.rpc.Code for each of our refusals. */
const RPC_CODES: Record<number, number> = {
  400: 3,
  401: 16,
  403: 7,
  413: 8,
  415: 3,
  429: 8,
  503: 14,
};
const RPC_UNKNOWN = 2;

function protobufResponse(
  name: "Response" | "Status",
  value: object,
  { status, headers }: ResponseInit = {},
): Response {
  const response = new Response(encodeMessage(name, value), { status, headers });
  response.headers.set("Content-Type", "application/x-protobuf");
  return response;
}

export function otlpResponse(reply: OtlpReply, isBinary: boolean): Response {
  return isBinary ? protobufResponse("Response", reply) : jsonResponse(reply);
}

/** A refusal that an exporter can read too. It would drop its batch at a 500, and retries a 503. */
export async function asExportersExpect(refusal: Response, isBinary: boolean): Promise<Response> {
  const { error } = await refusal.json();
  const init =
    refusal.status === 500
      ? { status: 503, headers: { "Retry-After": "5" } }
      : { status: refusal.status, headers: refusal.headers };
  const status = { code: RPC_CODES[init.status] ?? RPC_UNKNOWN, message: error.message };
  return isBinary
    ? protobufResponse("Status", status, init)
    : jsonResponse({ error, ...status }, init);
}
