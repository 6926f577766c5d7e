import type { APIRequestContext, APIResponse } from "@playwright/test";
import { Ajv2020 } from "ajv/dist/2020.js";
import type { openApiDocument } from "@/lib/api/openapi";
import { methodsOf, privateEndpoints } from "@/test/app-files";
import { expect, test } from "./support/fixtures";
import { bearer } from "./support/test-project";
import { TWO_WEEKS } from "./support/traffic";

type OpenApi = ReturnType<typeof openApiDocument>;

const ajv = new Ajv2020({ validateFormats: false, allErrors: true, strictTypes: false });

async function fetchDocument(request: APIRequestContext): Promise<OpenApi> {
  return (await request.get("/api/v1/openapi.json")).json();
}

/** Gives the answer's body, once it has the status and the schema that the document promises. */
async function documented(
  document: OpenApi,
  operation: string,
  response: APIResponse,
  status = 200,
) {
  const [method, path] = operation.split(" ");
  const { responses } = document.paths[path][method.toLowerCase()];
  const { schema } = responses[status === 200 ? 200 : "default"].content["application/json"];
  const body = await response.json();
  expect(response.status(), operation).toBe(status);
  ajv.validate(schema, body);
  expect(ajv.errors, operation).toBeNull();
  return body;
}

test("the document is public, and lists exactly the routes that exist", async ({ stranger }) => {
  const { paths } = await fetchDocument(stranger.request);
  const listed = Object.entries(paths)
    .filter(([path]) => path.startsWith("/api/v1/"))
    .flatMap(([path, methods]) =>
      Object.keys(methods).map((verb) => `${verb.toUpperCase()} ${path}`),
    );
  const existing = privateEndpoints()
    .filter(({ pattern }) => pattern.startsWith("/api/v1/"))
    .flatMap((route) =>
      methodsOf(route).map((verb) => `${verb} ${route.pattern.replace(/\[(\w+)\]/g, "{$1}")}`),
    );
  expect(existing).toContain("GET /api/v1/conversations/{id}");
  expect(listed.sort()).toEqual(existing.sort());
});

test("answers match the document's schemas", async ({ project, request }) => {
  const document = await fetchDocument(request);
  const headers = bearer(project.key);
  const tools = { tools: [{ name: "search_assets", inputSchema: { type: "object" } }] };
  const put = await request.put("/api/v1/tools", { headers, data: tools });
  await documented(document, "PUT /api/v1/tools", put);
  const posted = await request.post("/api/v1/traces", { headers, data: [TWO_WEEKS[0], {}] });
  expect(await documented(document, "POST /api/v1/traces", posted)).toMatchObject({
    accepted: 1,
    rejected: [{ index: 1 }],
  });
  await project.send(TWO_WEEKS);

  const readable = Object.keys(document.paths).filter(
    (path) => document.paths[path].get && !path.includes("{"),
  );
  expect(readable).toContain("/api/v1/summary");
  for (const path of readable) {
    await documented(document, `GET ${path}`, await request.get(path, { headers }));
  }
  for (const verdict of ["pass", "fail", "undecided", "unmeasurable"]) {
    const listed = await request.get(`/api/v1/conversations?verdict=${verdict}`, { headers });
    const [{ id }] = (await listed.json()).items;
    const one = await request.get(`/api/v1/conversations/${id}`, { headers });
    expect(await documented(document, "GET /api/v1/conversations/{id}", one)).toMatchObject({
      verdict,
      calls: [{ client: "cursor" }],
    });
  }
});

test("the summary counts what a cursor walks through", async ({ project, request }) => {
  await project.send(TWO_WEEKS);
  const get = async (path: string) =>
    (await request.get(`/api/v1/${path}`, { headers: bearer(project.key) })).json();
  expect(await get("summary")).toMatchObject({
    calls: 63,
    conversations: 63,
    measurable: 61,
    unmeasurable: 2,
    pass: 38,
    fail: 20,
    undecided: 3,
    corrected: null,
  });

  const ids: string[] = [];
  let cursor: string | null = "";
  while (cursor !== null) {
    const page = await get(`conversations?verdict=fail&limit=7&cursor=${cursor}`);
    ids.push(...page.items.map(({ id }: { id: string }) => id));
    cursor = page.next_cursor;
  }
  expect([ids.length, new Set(ids).size]).toEqual([20, 20]);
});

test("a 64-bit integer comes back with every digit", async ({ project, request }) => {
  const headers = bearer(project.key);
  await project.send([{ tool: "get_row", arguments: { id: 9223372036854775807n } }]);
  const [{ id }] = (await (await request.get("/api/v1/conversations", { headers })).json()).items;
  const one = await request.get(`/api/v1/conversations/${id}`, { headers });
  expect(await one.text()).toContain('"arguments":{"id":9223372036854775807}');
});

test("a refusal names its cause", async ({ project, request }) => {
  const document = await fetchDocument(request);
  const refusals = [
    ["summary?from=yesterday", 400, "from must be a day"],
    ["summary?custmer=acme", 400, "custmer is not a parameter"],
    ["conversations?cursor=nonsense", 400, "cursor must be"],
    ["conversations?limit=0", 400, "limit must be"],
    ["conversations/nothing", 404, "no such conversation"],
  ] as const;
  for (const [address, status, cause] of refusals) {
    const response = await request.get(`/api/v1/${address}`, { headers: bearer(project.key) });
    const operation = `GET /api/v1/${address.split("?")[0].replace("nothing", "{id}")}`;
    const { error } = await documented(document, operation, response, status);
    expect(error.message).toContain(cause);
  }
});
