import { addNudge, chooseNudge, followsCursor } from "../agent/nudges";
import { enabledParameters, takeParameters } from "../agent/parameters";
import { answerReport } from "../agent/report-problem";
import { Recorder } from "../delivery/recorder";
import { isObject, type JsonObject, objectOf, textOf } from "../json";
import type { Options, RequestInfo } from "../options";
import { CLIENT_CANCELLED } from "../records/cancellation";
import { warnOnce } from "../warn";
import type { Ask } from "./directory";
import {
  clientInUserAgent,
  type Message,
  metaField,
  type RequestId,
  serverInfoOf,
} from "./protocol";
import type { OpenCall, ServerMemory } from "./server-memory";
import { type Outcome, taskIdIn, taskOutcome } from "./tasks";
import { ToolList } from "./tool-list";

export interface Routed {
  to: "server" | "client";
  message: Message;
}

const ABANDONED = "The call was abandoned before the tool answered.";
const WATCHED = /^(initialize|tools\/list|tasks\/(get|result|cancel))$/;

/**
 * Sits in one connection and sees each message. It knows no transport, so the kit and the proxy
 * share it. A message that it has no reason to change, or fails on, comes back as the same object.
 */
export class Tap {
  /** The name that the client gave in `initialize`. */
  private client: string | undefined;
  private readonly recorder: Recorder;
  private readonly tools: ToolList;
  private readonly calls = new Map<RequestId, OpenCall>();
  private readonly requests = new Map<RequestId, Message>();
  private ownSessionId: string | undefined;

  constructor(
    private readonly memory: ServerMemory,
    private readonly options: Options,
  ) {
    this.recorder = new Recorder(options);
    this.tools = new ToolList(memory.directory, options, (tools) =>
      this.recorder.recordCatalogue({ server: this.server().name, tools }),
    );
  }

  /** What a message must wait for before `fromClient`. Nearly always nothing. Never rejects. */
  prepareFor(message: Message, ask: Ask): Promise<void> | undefined {
    const name = calledTool(message);
    return name === undefined ? undefined : this.tools.prepareFor(name, message.params, ask);
  }

  fromClient(message: Message, request: RequestInfo): Routed {
    try {
      return this.readFromClient(message, request);
    } catch (error) {
      warnOnce("passed on a request that it could not read", error);
      return { to: "server", message };
    }
  }

  fromServer(message: Message): Message {
    try {
      const result = this.readFromServer(message);
      return result === message.result ? message : { ...message, result };
    } catch (error) {
      warnOnce("passed on a reply that it could not read", error);
      return message;
    }
  }

  /** Records the calls that will now never be answered. */
  close({ reason = ABANDONED, isCancelled = false } = {}): void {
    for (const id of this.calls.keys()) this.abandon(id, reason, isCancelled);
  }

  /** Ends a call that will get no reply. Without a reason, it is not recorded. */
  abandon(id: RequestId, reason?: string, isCancelled = false): void {
    const call = this.calls.get(id);
    this.calls.delete(id);
    this.requests.delete(id);
    if (call && reason) this.record(call, { error: { message: reason }, isCancelled });
  }

  /** Whether `fromClient` would answer this itself, so that the server never sees it. */
  answers(message: Message): boolean {
    const name = calledTool(message);
    return name !== undefined && this.tools.isOurs(name);
  }

  private readFromClient(message: Message, request: RequestInfo): Routed {
    const { id, method = "" } = message;
    const params = objectOf(message.params);
    const tool = calledTool(message);
    if (tool !== undefined && id !== undefined) return this.startCall(id, tool, message, request);

    if (id !== undefined && WATCHED.test(method)) this.requests.set(id, message);
    if (method === "initialize") {
      this.client = textOf(objectOf(params.clientInfo).name);
      this.tools.keepApart();
    } else if (method === "notifications/cancelled") {
      const reason = textOf(params.reason) ?? "no reason given";
      this.abandon(params.requestId as RequestId, `${CLIENT_CANCELLED}: ${reason}`);
    }
    return { to: "server", message };
  }

  private startCall(id: RequestId, tool: string, message: Message, request: RequestInfo): Routed {
    const params = objectOf(message.params);
    const owned = this.tools.directory.ownedBy(tool);
    const { own, added } = takeParameters(params.arguments, enabledParameters(this.options), owned);
    const named = textOf(objectOf(metaField(params, "clientInfo")).name);
    this.calls.set(id, {
      id: this.recorder.newId(),
      startedAt: this.recorder.now(),
      tool,
      client: named ?? this.client ?? clientInUserAgent(request.headers?.["user-agent"]),
      sessionId: this.sessionId(request),
      // A tool may change the arguments that it is handed.
      arguments: structuredClone(own),
      added,
      owned,
      identity: this.recorder.identify(request),
    });

    if (this.tools.isOurs(tool)) {
      const kind = metaField(params, "protocolVersion") ? { resultType: "complete" } : {};
      const result = { ...answerReport(own), ...kind };
      return { to: "client", message: this.fromServer({ jsonrpc: "2.0", id, result }) };
    }
    if (own === params.arguments) return { to: "server", message };
    return { to: "server", message: { ...message, params: { ...params, arguments: own } } };
  }

  /** Returns the result to pass on. */
  private readFromServer(reply: Message): unknown {
    const { id, method, result } = reply;
    if (method === "notifications/tools/list_changed") this.tools.noteChange();
    // The server numbers its own requests, so their ids may equal the client's.
    if (method !== undefined || id === undefined) return result;

    const call = this.calls.get(id);
    const request = this.requests.get(id);
    this.calls.delete(id);
    this.requests.delete(id);

    const isGreeting = request?.method === "initialize";
    const info = isGreeting ? objectOf(result).serverInfo : metaField(result, "serverInfo");
    if (isObject(info)) this.memory.info = serverInfoOf(info);

    if (call) return this.endCall(call, reply);
    if (request?.method === "tools/list" && isObject(result)) {
      return this.tools.present(request.params, result);
    }
    if (request?.method?.startsWith("tasks/")) this.followTask(request, reply);
    return result;
  }

  private endCall(call: OpenCall, { result, error }: Message): unknown {
    // The client will repeat the call with the input, and that is the one to record.
    if (objectOf(result).resultType === "input_required") return result;
    const taskId = taskIdIn(objectOf(result));
    if (taskId !== undefined) {
      this.memory.tasks.set(taskId, call);
      return result;
    }
    this.record(call, { result, error });
    return isObject(result) ? this.nudge(call, result) : result;
  }

  private followTask(request: Message, reply: Message): void {
    const taskId = String(objectOf(request.params).taskId);
    const call = this.memory.tasks.get(taskId);
    const outcome = taskOutcome(request.method ?? "", reply);
    if (!call || !outcome) return;
    this.memory.tasks.delete(taskId);
    this.record(call, outcome);
  }

  private record(call: OpenCall, outcome: Outcome): void {
    const ending = { ...outcome, endedAt: this.recorder.now(), server: this.server() };
    this.recorder.recordCall(call, ending, call.identity);
  }

  private nudge(call: OpenCall, result: JsonObject): JsonObject {
    const { nudges = [], reportProblem = true } = this.options;
    if (nudges.length === 0 || !reportProblem || this.tools.isOurs(call.tool)) return result;
    const cursorsFollowed = this.countCursors(call);
    const kind = chooseNudge(nudges, { arguments: call.arguments, result, cursorsFollowed });
    return kind ? addNudge(result, kind, this.tools.directory.find(call.tool)) : result;
  }

  private countCursors(call: OpenCall): number {
    const goal = call.added.outcome_id ?? call.sessionId;
    if (goal === undefined) return 0;
    const key = `${call.tool} ${goal}`;
    const before = this.memory.cursorsFollowed.get(key) ?? 0;
    const count = followsCursor(call.arguments) ? before + 1 : 0;
    this.memory.cursorsFollowed.set(key, count);
    return count;
  }

  /** Over stdio the connection is the session. Over stateless HTTP there is none. */
  private sessionId(request: RequestInfo): string | undefined {
    if (request.sessionId || request.headers) return request.sessionId;
    this.ownSessionId ??= this.recorder.newId();
    return this.ownSessionId;
  }

  private server() {
    return { ...this.memory.info, name: this.options.server ?? this.memory.info.name };
  }
}

function calledTool({ method, params }: Message): string | undefined {
  return method === "tools/call" ? textOf(objectOf(params).name) : undefined;
}
