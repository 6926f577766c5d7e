// If `valueloop start` is killed, this process must not stay behind and hold the port.
process.on("disconnect", () => process.exit(1));

await import(new URL("web/server.js", import.meta.url).href);

export {};
