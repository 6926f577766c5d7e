import type { NextConfig } from "next";
import { contentSecurityPolicy } from "./app/_access/content-security-policy";

const SECURITY_HEADERS = [
  // For pages, proxy.ts replaces this with one that has a nonce.
  { key: "Content-Security-Policy", value: contentSecurityPolicy() },
  { key: "Cross-Origin-Opener-Policy", value: "same-origin" },
  { key: "Permissions-Policy", value: "camera=(), geolocation=(), microphone=()" },
  // Addresses hold invitation tokens and customers' names.
  { key: "Referrer-Policy", value: "same-origin" },
  { key: "X-Content-Type-Options", value: "nosniff" },
  { key: "X-Frame-Options", value: "DENY" },
];

const config: NextConfig = {
  output: "standalone",
  outputFileTracingRoot: import.meta.dirname,
  outputFileTracingExcludes: { "*": ["node_modules/sharp/**", "node_modules/@img/**"] },
  images: { unoptimized: true },
  poweredByHeader: false,
  devIndicators: false,
  agentRules: false,
  allowedDevOrigins: ["127.0.0.1"],
  headers: async () => [{ source: "/:path*", headers: SECURITY_HEADERS }],
  // For unauthorized() and forbidden(), which refuse a page without losing its address.
  experimental: { authInterrupts: true, agentUpgrade: false },
  // `npm test` checks the types; doing it again would only slow the first start.
  typescript: { ignoreBuildErrors: true },
};

export default config;
