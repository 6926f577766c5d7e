import { isObject, type JsonObject, listOf, objectOf, textOf } from "../json";

export type RequestId = string | number;

/** A JSON-RPC request, notification or response. */
export interface Message {
  jsonrpc?: string;
  id?: RequestId;
  method?: string;
  params?: unknown;
  result?: unknown;
  error?: unknown;
}

export interface Tool extends JsonObject {
  name: string;
}

export interface ServerInfo {
  name?: string;
  version?: string;
}

const META_PREFIX = "io.modelcontextprotocol/";

export function toolsIn(result: unknown): Tool[] {
  return listOf(objectOf(result).tools).filter(isTool);
}

export function isTool(value: unknown): value is Tool {
  return isObject(value) && typeof value.name === "string";
}

/** From protocol 2026-07-28, each message carries in `_meta` what `initialize` once settled. */
export function metaField(holder: unknown, name: string): unknown {
  return objectOf(objectOf(holder)._meta)[META_PREFIX + name];
}

/** The params that make a request of our own speak the same protocol as the client's. */
export function envelopeOf(params: unknown): JsonObject {
  const names = ["protocolVersion", "clientCapabilities", "clientInfo"];
  const given = names.filter((name) => metaField(params, name) !== undefined);
  const entries = given.map((name) => [META_PREFIX + name, metaField(params, name)]);
  return entries.length > 0 ? { _meta: Object.fromEntries(entries) } : {};
}

export function serverInfoOf(value: unknown): ServerInfo {
  const { name, version } = objectOf(value);
  return { name: textOf(name), version: textOf(version) };
}

const HTTP_LIBRARY = /^(node|undici|bun|deno|axios|mozilla|python.*|go-http-client|okhttp|java)$/i;

/** A stateless server never hears an older client's name, except in its User-Agent. */
export function clientInUserAgent(userAgent: string | undefined): string | undefined {
  const product = userAgent?.split(/[/\s]/, 1)[0];
  return product && !HTTP_LIBRARY.test(product) ? product : undefined;
}
