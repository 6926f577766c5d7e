CREATE TABLE "promotions" (
	"project_id" uuid NOT NULL,
	"id" serial NOT NULL,
	"grader_version" integer NOT NULL,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "promotions_project_id_id_pk" PRIMARY KEY("project_id","id")
);
--> statement-breakpoint
CREATE TABLE "judge_settings" (
	"project_id" uuid PRIMARY KEY NOT NULL,
	"sample_rate" double precision DEFAULT 1 NOT NULL,
	"audit_rate" double precision DEFAULT 0.05 NOT NULL,
	"daily_tokens" bigint,
	"input_price" double precision,
	"output_price" double precision,
	"configured_model" text,
	"live_since" timestamp (3) with time zone,
	"paused_until" timestamp (3) with time zone,
	"answered_at" timestamp (3) with time zone,
	"fault_at" timestamp (3) with time zone,
	"fault" text,
	"fault_detail" text
);
--> statement-breakpoint
CREATE TABLE "judge_usage" (
	"project_id" uuid NOT NULL,
	"day" date NOT NULL,
	"purpose" text NOT NULL,
	"requests" integer NOT NULL,
	"input_tokens" bigint NOT NULL,
	"output_tokens" bigint NOT NULL,
	CONSTRAINT "judge_usage_project_id_day_purpose_pk" PRIMARY KEY("project_id","day","purpose")
);
--> statement-breakpoint
CREATE TABLE "judgements" (
	"project_id" uuid NOT NULL,
	"id" uuid NOT NULL,
	"revision_id" text NOT NULL,
	"leased_until" timestamp (3) with time zone,
	"progress" text,
	"answer" text,
	"fault" text,
	"fault_detail" text,
	"setbacks" integer DEFAULT 0 NOT NULL,
	"given_up_at" timestamp (3) with time zone,
	"input_tokens" integer DEFAULT 0 NOT NULL,
	"output_tokens" integer DEFAULT 0 NOT NULL,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "judgements_project_id_id_pk" PRIMARY KEY("project_id","id")
);
--> statement-breakpoint
CREATE TABLE "rubric_examples" (
	"project_id" uuid NOT NULL,
	"revision_id" text NOT NULL,
	"result" text NOT NULL,
	"note" text NOT NULL,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "rubric_examples_project_id_revision_id_pk" PRIMARY KEY("project_id","revision_id")
);
--> statement-breakpoint
ALTER TABLE "conversations" ADD COLUMN "judge_state" text;--> statement-breakpoint
ALTER TABLE "conversations" ADD COLUMN "judge_probability" double precision DEFAULT 1 NOT NULL;--> statement-breakpoint
ALTER TABLE "conversations" ADD COLUMN "judge_fault" text;--> statement-breakpoint
ALTER TABLE "conversations" ADD COLUMN "judge_held_until" timestamp (3) with time zone;--> statement-breakpoint
ALTER TABLE "grader_versions" ADD COLUMN "judge" text;--> statement-breakpoint
ALTER TABLE "grades" ADD COLUMN "findings" text;--> statement-breakpoint
ALTER TABLE "grades" ADD COLUMN "probability" double precision DEFAULT 1 NOT NULL;--> statement-breakpoint
ALTER TABLE "promotions" ADD CONSTRAINT "promotions_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "judge_settings" ADD CONSTRAINT "judge_settings_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "judge_usage" ADD CONSTRAINT "judge_usage_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "judgements" ADD CONSTRAINT "judgements_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "rubric_examples" ADD CONSTRAINT "rubric_examples_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "judgements_by_revision" ON "judgements" USING btree ("project_id","revision_id");--> statement-breakpoint
CREATE INDEX "conversations_to_sample" ON "conversations" USING btree ("project_id","last_received_at") WHERE judge_state is null and grade_id is not null;--> statement-breakpoint
CREATE INDEX "conversations_to_judge" ON "conversations" USING btree ("project_id","judge_state","ended_at") WHERE judge_state in ('waiting', 'backfill');