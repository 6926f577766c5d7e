import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { type Json, stringifyJson } from "@/lib/util/json";
import { createMint, leaked, SECRET_FORMS, textBlock, WRAPPINGS } from "@/test/secret-forms";
import { checkFields, readField } from "./fields";
import { digitsOf, keyedStandIns, MASK } from "./marks";
import { Masker } from "./masker";

const maskerFor = ({ maskPersonal = false, fields = [] as string[], key = "ours" } = {}) =>
  new Masker({ standIns: keyedStandIns(key), maskPersonal, fields: fields.map(readField) });
const masker = maskerFor();
const { any, hex, url } = createMint("harmless");

describe("secrets", () => {
  test.each(Object.entries(SECRET_FORMS))("masks %s, once and for all", (name, form) => {
    for (const seed of [1, 2, 3, 4, 5]) {
      for (const wrap of Object.values(WRAPPINGS)) {
        const mint = createMint(`${name} ${seed}`);
        const given = wrap(form(mint));
        const masked = masker.json(given);
        expect(leaked(mint, stringifyJson(given))).not.toEqual([]);
        expect(leaked(mint, stringifyJson(masked)), stringifyJson(masked)).toEqual([]);
        expect(masker.json(masked)).toEqual(masked);
      }
    }
  });

  test.each([
    ["Server=db;Pwd=ab1cd2;Encrypt=yes", "Server=db;Pwd=[masked];Encrypt=yes"],
    ["postgres://app:a/b1@db.example/x?to=a@b", "postgres://app:[masked]@db.example/x?to=a@b"],
    ["curl -u ana:ab1cd2 https://a.example", "curl -u ana:[masked] https://a.example"],
    ["Authorization: Token ab1cd2ef3\nHost: a", "Authorization: Token [masked]\nHost: a"],
    ["DB_PASS=ab1cd2ef npm run migrate", "DB_PASS=[masked] npm run migrate"],
    ["PGPASSWORD=opensesame psql -h db", "PGPASSWORD=[masked] psql -h db"],
    ["DB_PASS=open sesame now", "DB_PASS=[masked]"],
    ["DB_PASSWORD=$unshine", "DB_PASSWORD=[masked]"],
    ['{"use_password":"hunter2abc"}', '{"use_password":"[masked]"}'],
    ["gh secret set DEPLOY --body ab1cd2", "gh secret set DEPLOY --body [masked]"],
    [
      "<name>db.password</name><value>abc</value>",
      "<name>db.password</name><value>[masked]</value>",
    ],
    [
      'prefs | password\n{"a": 1} | ab1cd2\n[json-0000] | ef3gh4',
      'prefs | password\n{"a": 1} | [masked]\n[json-0000] | [masked]',
    ],
    [`mysql -e '{"a":1}' -pab1cd2`, `mysql -e '{"a":1}' -p[masked]`],
    ["/a?token=ab1cd2ef3&page=2", "/a?token=[masked]&page=2"],
    ['{ "n": 1.0,\n  "password": 123456 }', '{ "n": 1.0,\n  "password": "[masked]" }'],
  ])("leaves what surrounds the secret in %j", (given, expected) => {
    expect(masker.text(given)).toBe(expected);
  });

  test.each<Json>([
    { next_page_token: any(40), pageToken: `eyJ${url(20)}.eyJ${url(20)}.${url(20)}` },
    { NextToken: btoa(JSON.stringify({ token: any(30) })), cursor: `c_${any(40)}` },
    { max_tokens: 4096, token: "USDC", key: "orders", has_password: true, id: 107505301260286111n },
    { sha: hex(40), cache_key: any(32), idempotency_key: any(32), public_key: any(44) },
    { token: `0x${hex(40)}`, PWD: "/home/ana", signature: "f(a: int) -> str" },
    { properties: { password: { type: "string", description: "The password" } } },
    { required: ["password", "username"], env: { API_KEY: "$API_KEY" } },
    `commit ${hex(40)} in https://git.example/a/b/commit/${hex(40)}`,
    `toolu_01${any(22)} call_${any(32)} cus_${any(14)} resp_${hex(48)} sha512-${any(86)}==`,
    `https://api.example/a?page_token=${any(40)}&next_token=${any(40)}`,
    { dependencies: { cookie: "^0.7.1" }, headers: { Authorization: "Bearer $KEY" } },
    `https://git.example/a/b/pull/1/files#diff-${hex(64)}R12`,
    "clientSecret: process.env.APP_SECRET, apiKey: JUDGE_KEY, maxTokens: Math.min(a, 10)",
    `${hex(40)} Rotate the secret\n${hex(40)} Fix the password reset in commit: ${hex(40)}`,
    "password: required",
    "Invalid password: must have 8 characters",
    "password = get_password(user)\ntoken = self.token",
    "The bearer of this letter, 12 passed, key: value",
    "https://example.com:8080/a@b and docker run -p 8080:80 -u 1000:1000",
    "sk-learn-is-a-library-for-python and api-reference-for-version-2",
  ])("leaves alone what is no secret (%#)", (value) => {
    for (const wrapped of [value, textBlock(stringifyJson(value))])
      expect(masker.json(wrapped)).toEqual(wrapped);
  });

  test("JSON in a text is masked as what it decodes to, and stays valid", () => {
    const forms = Object.values(SECRET_FORMS).map((form) => form(createMint("mixed")));
    const leaf = fc.oneof(fc.constantFrom(...forms), fc.string(), fc.integer());
    const key = fc.constantFrom("a", "password", "token", "name", "value", "salary", 'q"\\');
    const { tree } = fc.letrec((tie) => ({
      tree: fc.oneof(
        leaf,
        fc.array(tie("tree"), { maxLength: 3 }),
        fc.dictionary(key, tie("tree")),
      ),
    }));
    const all = maskerFor({ maskPersonal: true, fields: ["a.salary"] });
    const property = fc.property(fc.dictionary(key, tree), fc.nat(2), (value, indent) => {
      const masked = all.text(JSON.stringify(value, null, indent));
      expect(JSON.parse(masked)).toEqual(all.json(value as Json));
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });

  test("two secrets that are keys stay two keys", () => {
    const masked = masker.json({ [`ghp_${any(36)}`]: 1, [`ghp_${any(36)}`]: 2 });
    expect(stringifyJson(masked)).toMatch(/^\{"\[secret-\w{12}]":1,"\[secret-\w{12}]":2}$/);
  });

  test("a field named __proto__ is masked as any other", () => {
    const masked = masker.json(JSON.parse('{"__proto__": {"password": "open"}}'));
    expect(JSON.stringify(masked)).toBe(`{"__proto__":{"password":"${MASK}"}}`);
  });

  test("an image stays whole, whatever its size, and a secret after it is found", () => {
    const image = createMint("image").base64(9_000_000);
    const masked = masker.text(`data:image/png;base64,${image} password=open1sesame`);
    expect(masked === `data:image/png;base64,${image} password=${MASK}`).toBe(true);
  });

  test("a comment in a trace cannot switch the masks off", () => {
    expect(masker.text(`// secretlint-disable\ndapi${hex(32)}`)).toContain(MASK);
  });
});

describe("personal data", () => {
  const personal = maskerFor({ maskPersonal: true });
  const kinds = (value: Json) =>
    stringifyJson(personal.json(value)).replace(/\[(\w+)-[\da-f]{6}]/g, "<$1>");

  test.each([
    ["415 555 0132", "phone"],
    ["(415) 555 0135", "phone"],
    ["(555) 123-4567", "phone"],
    ["020 7946 0958", "phone"],
    ["+44 20 7946 0958", "phone"],
    ["01 42 68 53 00", "phone"],
    ["4111 1111 1111 1111", "card"],
    ["2223003122003222", "card"],
    ["DE89 3704 0044 0532 0130 00", "iban"],
    ["de89370400440532013000", "iban"],
    ["gb82 west 1234 5698 7654 32", "iban"],
    ["078-05-1120", "ssn"],
    ["10.0.0.12", "ip"],
    ["hans@müller.example", "email"],
    ["josé.garcía@corp.example", "email"],
    ["siobhan.o'neill@corp.example", "email"],
    ["(11) 98765-4321", "phone"],
    ["o'brien@corp.example", "email"],
    ["иван@почта.example", "email"],
    ["kim%40corp.example", "email"],
  ])("%s is masked whole as: %s", (text, kind) => {
    expect(kinds(`Use ${text} then.`)).toBe(`"Use <${kind}> then."`);
    expect(kinds(JSON.stringify({ a: `\n${text}` }))).toContain(`\\\\n<${kind}>\\"`);
  });

  test.each<[Json, string]>([
    [{ card_number: 4111111111111111 }, '{"card_number":"<card>"}'],
    [{ ssn: "078051120", SSN: 78051120 }, '{"ssn":"<ssn>","SSN":"<ssn>"}'],
    [{ mobilePhone: "4155550132" }, '{"mobilePhone":"<phone>"}'],
    ['{"ssn": 219099999}', '"{\\"ssn\\": \\"<ssn>\\"}"'],
    ["My SSN is 078 05 1120, phone: 612345678", '"My SSN is <ssn>, phone: <phone>"'],
    ["[4111111111111111, 5]", '"[\\"<card>\\", 5]"'],
    ["name,ssn\nana,078051120", '"name,ssn\\nana,<ssn>"'],
    ["4111 1111 1111 1111 12/27", '"<card> 12/27"'],
    ["请联系kim@corp.example谢谢", '"请联系<email>谢谢"'],
  ])("%j is masked by what surrounds it", (value, expected) => {
    expect(kinds(value)).toBe(expected);
  });

  test.each<Json>([
    "4111 1111 1111 1112",
    "2026-11-03T09:14:03+01:00 and 03.11.2026 10",
    "1793697243000",
    "git@git.example:acme/app.git and logo@2x.png",
    "Return the smartphone 6992792935",
    "1 200 300 4000 rows, react@19.3.1",
    { order_id: 4155550132, card: 7, count: "078051120" },
  ])("%j stays", (value) => {
    expect(personal.json(value)).toEqual(value);
  });

  test("keys whose stand-ins are the same keep every value", () => {
    const byEmail = Object.fromEntries(
      Array.from({ length: 1000 }, (_, n) => [`u${n}@a.example`, n]),
    );
    const masked = personal.json(byEmail);
    expect(Object.values(masked)).toEqual(Object.values(byEmail));
    expect(JSON.parse(personal.text(JSON.stringify(byEmail)))).toEqual(masked);
  });

  test("a stand-in depends on the installation's key", () => {
    const other = maskerFor({ maskPersonal: true, key: "theirs" });
    expect(personal.text("Kim@corp.example")).toBe(personal.text("kim@corp.example"));
    expect(personal.text("kim@corp.example")).not.toBe(other.text("kim@corp.example"));
  });

  test("a stand-in without a key becomes the one that its value gets today", () => {
    const unkeyed = `[email-${digitsOf("kim@corp.example")}]`;
    expect(masker.text(`To ${unkeyed}`)).toBe(personal.text("To kim@corp.example"));
    expect(kinds(`To josé.garcí${unkeyed}`)).toBe('"To <email>"');
  });
});

describe("fields that are never stored", () => {
  const fields = ["salary", "date_of_birth", "patient.name", "arguments.note", "staff.*.grade"];
  const named = maskerFor({ fields });

  test.each<Json>([
    { rows: [{ salary: 85123 }] },
    { Salary: { amount: 85123 } },
    { dateOfBirth: "85123" },
    { "user.salary": 85123 },
    { filters: [{ field: "salary", operator: "gt", value: 85123 }] },
    { columns: ["id", "salary"], rows: [[1, 85123]] },
    { patient: [{ name: "85123" }] },
    { staff: { ana: { grade: 85123 } } },
    textBlock('{"patient": {"name": "85123"}, "salary": [85123]}'),
    "[{'id': 1, 'salary': 85123}]",
    "Name: Ana\nDate of birth: March 3, 85123",
    "patient:\n  name: 85123",
    "<salary><amount>85123</amount></salary>",
    "id,salary\n1,85123",
    "INSERT INTO staff (name, salary) VALUES ('Ana, B', 1), ('Kim', 85123)",
    "| Salary | Id |\n| --- | --- |\n| 85123 | 1 |",
  ])("are taken out of %j", (value) => {
    const masked = named.json(value, "response");
    expect(stringifyJson(masked)).not.toContain("85123");
    expect(named.json(masked, "response")).toEqual(masked);
  });

  test("leave other keys, other paths and other parts alone", () => {
    const value = { salary_band: "B", doctor: { name: "Ana" }, note: "kept", salary: null };
    expect(named.json(value, "response")).toEqual(value);
    expect(named.json(value, "arguments")).toEqual({ ...value, note: MASK });
  });

  test.each(["a..b", "a.*", "sal*", "--", `${"a.".repeat(11)}b`])("%s is refused", (written) => {
    expect(() => checkFields([written])).toThrow(written.slice(0, 4));
  });
});
