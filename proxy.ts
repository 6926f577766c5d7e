import { randomBytes } from "node:crypto";
import { type NextRequest, NextResponse } from "next/server";
import { contentSecurityPolicy } from "@/app/_access/content-security-policy";

/** Gives each page a nonce, which Next reads from the request and puts on its scripts. It guards nothing. */
export function proxy(request: NextRequest): NextResponse {
  const policy = contentSecurityPolicy(randomBytes(16).toString("base64"));
  const headers = new Headers(request.headers);
  headers.set("Content-Security-Policy", policy);
  return NextResponse.next({
    request: { headers },
    headers: { "Content-Security-Policy": policy },
  });
}

export const config = {
  matcher: [
    {
      source: "/((?!api/|_next/static/).*)",
      // Next holds in memory any body that passes through here, and cuts it off at 10 MB.
      missing: [
        { type: "header", key: "content-length", value: "[1-9].*" },
        { type: "header", key: "transfer-encoding" },
      ],
    },
  ],
};
