CREATE TABLE "daily_runs" (
	"project_id" uuid PRIMARY KEY NOT NULL,
	"hour" integer DEFAULT 9 NOT NULL,
	"slack_summary" boolean DEFAULT false NOT NULL,
	"done_on" date,
	"not_before" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"told_pattern" bigint DEFAULT 0 NOT NULL,
	"told_event" bigint DEFAULT 0 NOT NULL,
	"problem" text
);
--> statement-breakpoint
CREATE TABLE "ticket_routes" (
	"project_id" uuid NOT NULL,
	"owner" text NOT NULL,
	"tracker" text NOT NULL,
	"target" text NOT NULL,
	"daily_from_score" double precision,
	CONSTRAINT "ticket_routes_project_id_owner_pk" PRIMARY KEY("project_id","owner")
);
--> statement-breakpoint
CREATE TABLE "tickets" (
	"project_id" uuid NOT NULL,
	"id" uuid NOT NULL,
	"pattern_id" uuid NOT NULL,
	"tracker" text NOT NULL,
	"target" text NOT NULL,
	"state" text NOT NULL,
	"reference" text,
	"url" text,
	"filed_by" text NOT NULL,
	"claim" integer DEFAULT 0 NOT NULL,
	"claimed_until" timestamp (3) with time zone,
	"sync_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"problem" text,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "tickets_project_id_id_pk" PRIMARY KEY("project_id","id")
);
--> statement-breakpoint
ALTER TABLE "daily_runs" ADD CONSTRAINT "daily_runs_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "ticket_routes" ADD CONSTRAINT "ticket_routes_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "tickets" ADD CONSTRAINT "tickets_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "tickets" ADD CONSTRAINT "tickets_pattern" FOREIGN KEY ("project_id","pattern_id") REFERENCES "public"."patterns"("project_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "tickets_by_pattern" ON "tickets" USING btree ("project_id","pattern_id");--> statement-breakpoint
CREATE INDEX "tickets_to_sync" ON "tickets" USING btree ("sync_at");