ALTER TABLE "eval_cases" ADD COLUMN "call_id" text;--> statement-breakpoint
ALTER TABLE "eval_cases" ADD COLUMN "ask_call_ids" text[];