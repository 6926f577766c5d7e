import type { NextConfig } from "next";

const config: NextConfig = {
  output: "standalone",
  outputFileTracingRoot: import.meta.dirname,
  outputFileTracingExcludes: { "*": ["node_modules/sharp/**", "node_modules/@img/**"] },
  images: { unoptimized: true },
  poweredByHeader: false,
  devIndicators: false,
  // `npm test` checks the types; doing it again would only slow the first start.
  typescript: { ignoreBuildErrors: true },
};

export default config;
