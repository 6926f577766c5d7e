CREATE TABLE "audit_events" (
	"id" bigserial PRIMARY KEY NOT NULL,
	"project_id" uuid,
	"actor" text,
	"subject" text NOT NULL,
	"summary" text NOT NULL,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "eval_cases" (
	"project_id" uuid NOT NULL,
	"id" uuid DEFAULT gen_random_uuid() NOT NULL,
	"kind" text NOT NULL,
	"server" text,
	"customer" text,
	"variant_id" uuid,
	"revision_id" text,
	"call_ids" text[],
	"result" text,
	"ask" text,
	"calls" text,
	"expectation" text NOT NULL,
	"author" text NOT NULL,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"retired_at" timestamp (3) with time zone,
	CONSTRAINT "eval_cases_project_id_id_pk" PRIMARY KEY("project_id","id")
);
--> statement-breakpoint
CREATE TABLE "eval_results" (
	"project_id" uuid NOT NULL,
	"run_id" uuid NOT NULL,
	"case_id" uuid NOT NULL,
	"expectation" text NOT NULL,
	"status" text,
	"reason" text,
	"passes" integer DEFAULT 0 NOT NULL,
	"tries" integer DEFAULT 0 NOT NULL,
	"attempts" text,
	CONSTRAINT "eval_results_project_id_run_id_case_id_pk" PRIMARY KEY("project_id","run_id","case_id")
);
--> statement-breakpoint
CREATE TABLE "eval_runs" (
	"project_id" uuid NOT NULL,
	"id" uuid DEFAULT gen_random_uuid() NOT NULL,
	"number" integer NOT NULL,
	"label" text,
	"prediction" text,
	"mode" text NOT NULL,
	"model" text,
	"repeats" integer NOT NULL,
	"required" integer NOT NULL,
	"server_name" text NOT NULL,
	"server_version" text NOT NULL,
	"tools" text NOT NULL,
	"started_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"finished_at" timestamp (3) with time zone,
	CONSTRAINT "eval_runs_project_id_id_pk" PRIMARY KEY("project_id","id"),
	CONSTRAINT "eval_run_numbers" UNIQUE("project_id","number")
);
--> statement-breakpoint
ALTER TABLE "conversations" ADD COLUMN "set_aside" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "eval_cases" ADD CONSTRAINT "eval_cases_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "eval_cases" ADD CONSTRAINT "eval_cases_revision" FOREIGN KEY ("project_id","revision_id") REFERENCES "public"."revisions"("project_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "eval_results" ADD CONSTRAINT "eval_results_run" FOREIGN KEY ("project_id","run_id") REFERENCES "public"."eval_runs"("project_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "eval_results" ADD CONSTRAINT "eval_results_case" FOREIGN KEY ("project_id","case_id") REFERENCES "public"."eval_cases"("project_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "eval_runs" ADD CONSTRAINT "eval_runs_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "audit_events_project_id_id_index" ON "audit_events" USING btree ("project_id","id");--> statement-breakpoint
CREATE INDEX "eval_cases_by_revision" ON "eval_cases" USING btree ("project_id","revision_id");--> statement-breakpoint
CREATE INDEX "eval_results_by_case" ON "eval_results" USING btree ("project_id","case_id");