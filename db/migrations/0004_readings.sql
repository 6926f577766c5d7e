CREATE TABLE "regrades" (
	"project_id" uuid NOT NULL,
	"rules_version" integer NOT NULL,
	"after" uuid,
	"is_done" boolean NOT NULL,
	CONSTRAINT "regrades_project_id_rules_version_pk" PRIMARY KEY("project_id","rules_version")
);
--> statement-breakpoint
CREATE TABLE "readings" (
	"project_id" uuid NOT NULL,
	"call_id" text NOT NULL,
	"gave" text NOT NULL,
	"reply_key" text,
	"arguments_key" text,
	CONSTRAINT "readings_project_id_call_id_pk" PRIMARY KEY("project_id","call_id")
);
--> statement-breakpoint
CREATE TABLE "reply_meanings" (
	"project_id" uuid NOT NULL,
	"reply_key" text NOT NULL,
	"server" text,
	"tool" text NOT NULL,
	"meaning" text NOT NULL,
	"said_by" text NOT NULL,
	"saved_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "reply_meanings_project_id_reply_key_pk" PRIMARY KEY("project_id","reply_key")
);
--> statement-breakpoint
ALTER TABLE "conversations" ADD COLUMN "hidden_error_count" integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "conversations" ADD COLUMN "empty_call_count" integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "daily_conversations" ADD COLUMN "hidden_errors" double precision DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "daily_conversations" ADD COLUMN "empty_calls" double precision DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "daily_tools" ADD COLUMN "hidden_errors" double precision DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "daily_tools" ADD COLUMN "cancelled" double precision DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "daily_tools" ADD COLUMN "unclear" double precision DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "tool_uses" ADD COLUMN "hidden_errors" integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "tool_uses" ADD COLUMN "cancelled" integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "tool_uses" ADD COLUMN "unclear" integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "regrades" ADD CONSTRAINT "regrades_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "reply_meanings" ADD CONSTRAINT "reply_meanings_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "readings_by_reply" ON "readings" USING btree ("project_id","reply_key") WHERE reply_key is not null;