import { createMcpHandler } from "@modelcontextprotocol/server";
import { keyRoute } from "@/app/_access/routes";
import { createMcpServer } from "@/lib/api/mcp-server";
import { getConfig } from "@/lib/runtime/config";

export const POST = keyRoute("read", (request, { db, project }) =>
  createMcpHandler(() => createMcpServer(db, project, getConfig())).fetch(request),
);
