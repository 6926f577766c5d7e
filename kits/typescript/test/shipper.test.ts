import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { type Parcel, RetryLater } from "../src/delivery/destination";
import { Shipper } from "../src/delivery/shipper";

beforeEach(() => {
  vi.useFakeTimers();
  vi.spyOn(console, "error").mockImplementation(() => {});
});
afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});

function start(maxBytes = 1_000_000) {
  const send = vi.fn(async (_parcel: Parcel) => 0);
  const stats = { sent: 0, dropped: 0, waiting: 0 };
  const busy = new Set<Shipper>();
  const shipper = new Shipper({ send }, maxBytes, stats, busy);
  const batches = () => send.mock.calls.map(([parcel]) => parcel.calls);
  return { send, stats, busy, shipper, batches };
}

test("calls wait a second for company, and go in batches of at most 500", async () => {
  const { shipper, batches, stats, busy } = start();
  shipper.addCall("1");
  shipper.addCall("2");
  await vi.advanceTimersByTimeAsync(999);
  expect(batches()).toEqual([]);
  await vi.advanceTimersByTimeAsync(1);
  for (let count = 0; count < 501; count++) shipper.addCall("3");
  await vi.advanceTimersByTimeAsync(0);
  expect(batches().map((batch) => batch.length)).toEqual([2, 500, 1]);
  expect(stats).toEqual({ sent: 503, dropped: 0, waiting: 0 });
  expect(busy.size).toBe(0);
});

test("a failed batch is tried again, no sooner than the dashboard asks", async () => {
  const { shipper, send, batches, stats } = start();
  send.mockRejectedValueOnce(new RetryLater("status 429", 20_000));
  shipper.addCall("1");
  await shipper.drain();
  shipper.addCall("2");
  await vi.advanceTimersByTimeAsync(19_999);
  expect(stats.waiting).toBe(2);
  await vi.advanceTimersByTimeAsync(1);
  expect(batches()).toEqual([["1"], ["1", "2"]]);
  expect(stats).toEqual({ sent: 2, dropped: 0, waiting: 0 });
});

test("behind a dashboard that hangs, the buffer stops growing and drops are counted", async () => {
  const { shipper, send, stats } = start(10);
  send.mockReturnValue(new Promise(() => {}));
  for (let count = 0; count < 8; count++) {
    shipper.addCall("é");
    await vi.advanceTimersByTimeAsync(1000);
  }
  expect(send).toHaveBeenCalledOnce();
  expect(stats).toEqual({ sent: 0, dropped: 3, waiting: 5 });
});

test("a batch that always fails is given up, and later calls get through", async () => {
  const { shipper, send, stats } = start();
  send.mockImplementation(({ calls }) =>
    calls.includes("bad") ? Promise.reject(new Error("status 500")) : Promise.resolve(0),
  );
  shipper.addCall("bad");
  await vi.advanceTimersByTimeAsync(15 * 60_000);
  shipper.addCall("good");
  await vi.advanceTimersByTimeAsync(60_000);
  expect(stats).toEqual({ sent: 1, dropped: 1, waiting: 0 });
});

test("a catalogue is sent again only when it changes", async () => {
  const { shipper, send } = start();
  for (const json of ["[1]", "[1]", "[2]"]) {
    shipper.addCatalogue("catalog", json);
    await shipper.drain();
  }
  expect(send.mock.calls.map(([parcel]) => parcel.catalogues)).toEqual([["[1]"], ["[2]"]]);
});
