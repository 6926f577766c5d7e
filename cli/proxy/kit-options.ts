import path from "node:path";
import { pathToFileURL } from "node:url";
import {
  type NudgeKind,
  type Options,
  type ParameterName,
  redactFields,
} from "@/kits/typescript/src";
import { isObject, withoutUndefined } from "@/kits/typescript/src/json";
import { messageOf, UserError } from "@/lib/util/errors";

export interface KitFlags {
  server?: string;
  customer?: string;
  user?: string;
  customerHeader?: string;
  userHeader?: string;
  without?: ParameterName[];
  reportProblem?: boolean;
  nudges?: NudgeKind[];
  ask: boolean;
  shapeOnly?: boolean;
  redact?: string[];
  config?: string;
}

/** The module's options, with the flags laid over them. */
export async function kitOptions(flags: KitFlags): Promise<Options> {
  const base = flags.config ? await loadOptions(flags.config) : {};
  const { server, reportProblem, nudges, shapeOnly, without = [] } = flags;
  const switchedOff = Object.fromEntries(without.map((name) => [name, false]));
  return {
    ...base,
    ...withoutUndefined({ server, reportProblem, nudges, shapeOnly }),
    sendAsk: flags.ask && base.sendAsk,
    parameters: { ...base.parameters, ...switchedOff },
    identify: identifyBy(flags, base.identify),
    redact: redactBy(flags.redact, base.redact),
  };
}

async function loadOptions(file: string): Promise<Options> {
  const loaded = await import(pathToFileURL(path.resolve(file)).href).catch((error) => {
    throw new UserError("invalid_input", `Cannot load ${file}: ${messageOf(error)}`);
  });
  if (isObject(loaded.default)) return loaded.default;
  throw new UserError("invalid_input", `${file} must \`export default\` an object of options.`);
}

function identifyBy(flags: KitFlags, base: Options["identify"]): Options["identify"] {
  return async (request) => {
    const header = (name?: string) => name && request.headers?.[name.toLowerCase()];
    const customer = header(flags.customerHeader) || flags.customer;
    const user = header(flags.userHeader) || flags.user;
    return { ...(await base?.(request)), ...withoutUndefined({ customer, user }) };
  };
}

function redactBy(fields: string[] | undefined, base: Options["redact"]): Options["redact"] {
  if (!fields) return base;
  const mask = redactFields(fields);
  return base ? (record) => base(mask(record)) : mask;
}
