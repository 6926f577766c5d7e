export * from "@/lib/analytics/wording";
