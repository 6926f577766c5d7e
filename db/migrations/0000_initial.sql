CREATE TABLE "installation_secrets" (
	"name" text PRIMARY KEY NOT NULL,
	"value" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "invitations" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"token_hash" text NOT NULL,
	"email" text,
	"role" text NOT NULL,
	"expires_at" timestamp (3) with time zone NOT NULL,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "invitations_tokenHash_unique" UNIQUE("token_hash"),
	CONSTRAINT "invitations_email_unique" UNIQUE("email")
);
--> statement-breakpoint
CREATE TABLE "keys" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"project_id" uuid NOT NULL,
	"name" text NOT NULL,
	"prefix" text NOT NULL,
	"secret_hash" text NOT NULL,
	"scopes" text[] NOT NULL,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"last_used_at" timestamp (3) with time zone,
	"revoked_at" timestamp (3) with time zone,
	CONSTRAINT "keys_prefix_unique" UNIQUE("prefix"),
	CONSTRAINT "keys_secretHash_unique" UNIQUE("secret_hash")
);
--> statement-breakpoint
CREATE TABLE "password_attempts" (
	"email_hash" text PRIMARY KEY NOT NULL,
	"count" integer NOT NULL,
	"expires_at" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "sessions" (
	"token_hash" text PRIMARY KEY NOT NULL,
	"user_id" uuid NOT NULL,
	"expires_at" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "users" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"email" text NOT NULL,
	"password_hash" text NOT NULL,
	"role" text NOT NULL,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "users_email_unique" UNIQUE("email")
);
--> statement-breakpoint
CREATE TABLE "audit_events" (
	"id" bigserial PRIMARY KEY NOT NULL,
	"project_id" uuid,
	"actor" text,
	"subject" text NOT NULL,
	"summary" text NOT NULL,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "call_payloads" (
	"project_id" uuid NOT NULL,
	"call_id" text NOT NULL,
	"ask" text,
	"rationale" text,
	"query_intent" text,
	"arguments" text,
	"filters" text,
	"response" text,
	"shape" text,
	"error" text,
	"metadata" text,
	CONSTRAINT "call_payloads_project_id_call_id_pk" PRIMARY KEY("project_id","call_id")
);
--> statement-breakpoint
CREATE TABLE "calls" (
	"project_id" uuid NOT NULL,
	"id" text NOT NULL,
	"conversation_id" uuid NOT NULL,
	"thread_key" text NOT NULL,
	"content_hash" text NOT NULL,
	"timestamp" timestamp (3) with time zone NOT NULL,
	"timed_on_arrival" boolean NOT NULL,
	"duration_ms" double precision,
	"server" text,
	"server_version" text,
	"tool" text NOT NULL,
	"client" text,
	"customer" text,
	"user_name" text,
	"session_id" text,
	"outcome_id" text,
	"status" text,
	"failed" boolean NOT NULL,
	"response_bytes" integer,
	"import_id" uuid,
	"received_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "calls_project_id_id_pk" PRIMARY KEY("project_id","id")
);
--> statement-breakpoint
CREATE TABLE "imports" (
	"project_id" uuid NOT NULL,
	"id" uuid DEFAULT gen_random_uuid() NOT NULL,
	"file_name" text NOT NULL,
	"accepted" integer DEFAULT 0 NOT NULL,
	"duplicates" integer DEFAULT 0 NOT NULL,
	"rejected" integer DEFAULT 0 NOT NULL,
	"ignored" integer DEFAULT 0 NOT NULL,
	"rejections" text,
	"failure" text,
	"started_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"finished_at" timestamp (3) with time zone,
	"undone_at" timestamp (3) with time zone,
	CONSTRAINT "imports_project_id_id_pk" PRIMARY KEY("project_id","id")
);
--> statement-breakpoint
CREATE TABLE "catalogues" (
	"project_id" uuid NOT NULL,
	"id" uuid DEFAULT gen_random_uuid() NOT NULL,
	"server" text,
	"version" integer NOT NULL,
	"content_hash" text NOT NULL,
	"tools" text NOT NULL,
	"received_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "catalogues_project_id_id_pk" PRIMARY KEY("project_id","id"),
	CONSTRAINT "catalogue_versions" UNIQUE NULLS NOT DISTINCT("project_id","server","version")
);
--> statement-breakpoint
CREATE TABLE "conversation_digests" (
	"project_id" uuid NOT NULL,
	"conversation_id" uuid NOT NULL,
	"steps" text NOT NULL,
	"terms" "tsvector" NOT NULL,
	"sought_keys" text[],
	CONSTRAINT "conversation_digests_project_id_conversation_id_pk" PRIMARY KEY("project_id","conversation_id")
);
--> statement-breakpoint
CREATE TABLE "conversation_redirects" (
	"project_id" uuid NOT NULL,
	"from_id" uuid NOT NULL,
	"to_id" uuid NOT NULL,
	CONSTRAINT "conversation_redirects_project_id_from_id_pk" PRIMARY KEY("project_id","from_id")
);
--> statement-breakpoint
CREATE TABLE "conversations" (
	"project_id" uuid NOT NULL,
	"id" uuid NOT NULL,
	"thread_key" text NOT NULL,
	"outcome_id" text,
	"customer" text,
	"user_name" text,
	"client" text,
	"servers" text[] NOT NULL,
	"started_at" timestamp (3) with time zone NOT NULL,
	"ended_at" timestamp (3) with time zone NOT NULL,
	"call_count" integer NOT NULL,
	"failed_call_count" integer NOT NULL,
	"ask_call_id" text,
	"revision_id" text,
	"sitting_started_at" timestamp (3) with time zone,
	"verdict" text DEFAULT 'pending' NOT NULL,
	"unmeasurable_reason" text,
	"result" text,
	"graded_by" text,
	"grade_id" uuid,
	"judge_state" text,
	"judge_probability" double precision DEFAULT 1 NOT NULL,
	"judge_fault" text,
	"judge_held_until" timestamp (3) with time zone,
	"intent_id" uuid,
	"persona" text,
	"classified_under" integer,
	"examined_under" integer,
	"examined_grade_id" uuid,
	"due_at" timestamp (3) with time zone,
	"waiting_since" timestamp (3) with time zone,
	"set_aside" boolean DEFAULT false NOT NULL,
	"last_received_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "conversations_project_id_id_pk" PRIMARY KEY("project_id","id")
);
--> statement-breakpoint
CREATE TABLE "revisions" (
	"project_id" uuid NOT NULL,
	"id" text NOT NULL,
	"conversation_id" uuid NOT NULL,
	"call_ids" text[] NOT NULL,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "revisions_project_id_id_pk" PRIMARY KEY("project_id","id")
);
--> statement-breakpoint
CREATE TABLE "sightings" (
	"project_id" uuid NOT NULL,
	"call_id" text NOT NULL,
	"name_keys" text[] NOT NULL,
	CONSTRAINT "sightings_project_id_call_id_pk" PRIMARY KEY("project_id","call_id")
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
	"call_id" text,
	"ask_call_ids" text[],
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
CREATE TABLE "grader_versions" (
	"project_id" uuid NOT NULL,
	"number" integer NOT NULL,
	"rules_version" integer NOT NULL,
	"judge" text,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "grader_versions_project_id_number_pk" PRIMARY KEY("project_id","number")
);
--> statement-breakpoint
CREATE TABLE "grades" (
	"project_id" uuid NOT NULL,
	"id" uuid NOT NULL,
	"revision_id" text NOT NULL,
	"grader_version" integer NOT NULL,
	"graded_by" text NOT NULL,
	"catalogue_ids" uuid[] NOT NULL,
	"witness_call_ids" text[] NOT NULL,
	"inputs_hash" text NOT NULL,
	"result" text,
	"rule" text,
	"reason" text NOT NULL,
	"evidence" text NOT NULL,
	"infra" boolean DEFAULT false NOT NULL,
	"findings" text,
	"probability" double precision DEFAULT 1 NOT NULL,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "grades_project_id_id_pk" PRIMARY KEY("project_id","id"),
	CONSTRAINT "one_grade_per_input" UNIQUE("project_id","revision_id","grader_version","graded_by","inputs_hash")
);
--> statement-breakpoint
CREATE TABLE "promotions" (
	"project_id" uuid NOT NULL,
	"id" serial NOT NULL,
	"grader_version" integer NOT NULL,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "promotions_project_id_id_pk" PRIMARY KEY("project_id","id")
);
--> statement-breakpoint
CREATE TABLE "daily_runs" (
	"project_id" uuid PRIMARY KEY NOT NULL,
	"hour" integer DEFAULT 9 NOT NULL,
	"slack_summary" boolean DEFAULT false NOT NULL,
	"done_on" date,
	"not_before" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"told_pattern" bigint DEFAULT 0 NOT NULL,
	"told_event" bigint DEFAULT 0 NOT NULL,
	"told_week" date,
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
	"told_event" bigint NOT NULL,
	"sync_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	"problem" text,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "tickets_project_id_id_pk" PRIMARY KEY("project_id","id")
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
	"faults_in_a_row" integer DEFAULT 0 NOT NULL,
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
CREATE TABLE "trials" (
	"project_id" uuid NOT NULL,
	"grader_version" integer NOT NULL,
	"due_at" timestamp (3) with time zone,
	"finished_at" timestamp (3) with time zone,
	CONSTRAINT "trials_project_id_grader_version_pk" PRIMARY KEY("project_id","grader_version")
);
--> statement-breakpoint
CREATE TABLE "labels" (
	"project_id" uuid NOT NULL,
	"id" uuid DEFAULT gen_random_uuid() NOT NULL,
	"conversation_id" uuid NOT NULL,
	"revision_id" text NOT NULL,
	"round_id" uuid,
	"source" text NOT NULL,
	"author" text NOT NULL,
	"verdict" text NOT NULL,
	"result" text,
	"note" text DEFAULT '' NOT NULL,
	"flags" text[] NOT NULL,
	"revised" boolean DEFAULT false NOT NULL,
	"call_count" integer NOT NULL,
	"redacted" boolean NOT NULL,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "labels_project_id_id_pk" PRIMARY KEY("project_id","id"),
	CONSTRAINT "one_label_per_author" UNIQUE NULLS NOT DISTINCT("project_id","revision_id","round_id","source","author")
);
--> statement-breakpoint
CREATE TABLE "review_claims" (
	"project_id" uuid NOT NULL,
	"round_id" uuid NOT NULL,
	"position" integer NOT NULL,
	"reviewer" text NOT NULL,
	"expires_at" timestamp (3) with time zone NOT NULL,
	"blind_verdict" text,
	CONSTRAINT "review_claims_project_id_round_id_position_reviewer_pk" PRIMARY KEY("project_id","round_id","position","reviewer")
);
--> statement-breakpoint
CREATE TABLE "round_items" (
	"project_id" uuid NOT NULL,
	"round_id" uuid NOT NULL,
	"position" integer NOT NULL,
	"conversation_id" uuid NOT NULL,
	"revision_id" text NOT NULL,
	"stratum" text NOT NULL,
	"grade_id" uuid,
	"overlap" boolean NOT NULL,
	CONSTRAINT "round_items_project_id_round_id_position_pk" PRIMARY KEY("project_id","round_id","position"),
	CONSTRAINT "one_item_per_revision" UNIQUE("project_id","revision_id","round_id")
);
--> statement-breakpoint
CREATE TABLE "rounds" (
	"project_id" uuid NOT NULL,
	"id" uuid DEFAULT gen_random_uuid() NOT NULL,
	"number" integer NOT NULL,
	"first_day" date NOT NULL,
	"last_day" date NOT NULL,
	"grader_version" integer NOT NULL,
	"sizes" text NOT NULL,
	"simulated" boolean DEFAULT false NOT NULL,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "rounds_project_id_id_pk" PRIMARY KEY("project_id","id"),
	CONSTRAINT "round_numbers" UNIQUE("project_id","number")
);
--> statement-breakpoint
CREATE TABLE "occurrences" (
	"project_id" uuid NOT NULL,
	"conversation_id" uuid NOT NULL,
	"variant_id" uuid NOT NULL,
	"effect" text NOT NULL,
	"call_ids" text[] NOT NULL,
	"wasted_calls" integer NOT NULL,
	"wasted_bytes" bigint NOT NULL,
	"ask_key" text,
	"wording" text,
	"subject" text,
	CONSTRAINT "occurrences_project_id_conversation_id_variant_id_pk" PRIMARY KEY("project_id","conversation_id","variant_id")
);
--> statement-breakpoint
CREATE TABLE "pattern_events" (
	"project_id" uuid NOT NULL,
	"pattern_id" uuid NOT NULL,
	"ordinal" bigint GENERATED ALWAYS AS IDENTITY (sequence name "pattern_events_ordinal_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"status" text NOT NULL,
	"actor" text,
	"note" text,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "pattern_events_project_id_pattern_id_ordinal_pk" PRIMARY KEY("project_id","pattern_id","ordinal")
);
--> statement-breakpoint
CREATE TABLE "pattern_variants" (
	"project_id" uuid NOT NULL,
	"id" uuid NOT NULL,
	"ordinal" bigint GENERATED ALWAYS AS IDENTITY (sequence name "pattern_variants_ordinal_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"pattern_id" uuid NOT NULL,
	"origin_id" uuid NOT NULL,
	"cause_id" uuid NOT NULL,
	"tool" text,
	"split_off" boolean DEFAULT false NOT NULL,
	CONSTRAINT "pattern_variants_project_id_id_pk" PRIMARY KEY("project_id","id")
);
--> statement-breakpoint
CREATE TABLE "patterns" (
	"project_id" uuid NOT NULL,
	"id" uuid NOT NULL,
	"ordinal" bigint GENERATED ALWAYS AS IDENTITY (sequence name "patterns_ordinal_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"kind" text NOT NULL,
	"result" text,
	"server" text,
	"headline" text NOT NULL,
	"what_to_fix" text NOT NULL,
	"upstream" boolean NOT NULL,
	"likeness_scope" text,
	"likeness_terms" text[],
	"custom_title" text,
	"owner" text NOT NULL,
	"part" text,
	"effort" integer NOT NULL,
	"expected" boolean DEFAULT false NOT NULL,
	"merged_into" uuid,
	"status" text DEFAULT 'open' NOT NULL,
	"ticketed_at" timestamp (3) with time zone,
	"fixed_at" timestamp (3) with time zone,
	"fix_check" text,
	"checked_at" timestamp (3) with time zone,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "patterns_project_id_id_pk" PRIMARY KEY("project_id","id")
);
--> statement-breakpoint
CREATE TABLE "projects" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"name" text NOT NULL,
	"slug" text NOT NULL,
	"time_zone" text DEFAULT 'UTC' NOT NULL,
	"is_demo" boolean DEFAULT false NOT NULL,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "projects_name_unique" UNIQUE("name"),
	CONSTRAINT "projects_slug_unique" UNIQUE("slug")
);
--> statement-breakpoint
CREATE TABLE "drift_checks" (
	"project_id" uuid PRIMARY KEY NOT NULL,
	"changed_from" timestamp (3) with time zone,
	"checked_at" timestamp (3) with time zone
);
--> statement-breakpoint
CREATE TABLE "drifts" (
	"project_id" uuid NOT NULL,
	"id" uuid NOT NULL,
	"server" text,
	"tool" text NOT NULL,
	"kind" text NOT NULL,
	"field" text,
	"was" text,
	"now" text,
	"since" timestamp (3) with time zone NOT NULL,
	"server_version" text,
	"before" text,
	"after" text NOT NULL,
	"has_ended" boolean NOT NULL,
	CONSTRAINT "drifts_project_id_id_pk" PRIMARY KEY("project_id","id")
);
--> statement-breakpoint
CREATE TABLE "field_reviews" (
	"project_id" uuid NOT NULL,
	"id" uuid NOT NULL,
	"server" text,
	"tool" text NOT NULL,
	"field" text NOT NULL,
	"high_stakes" boolean NOT NULL,
	"explanation" text NOT NULL,
	"signed_by" text,
	"saved_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "field_reviews_project_id_id_pk" PRIMARY KEY("project_id","id")
);
--> statement-breakpoint
CREATE TABLE "output_shapes" (
	"project_id" uuid NOT NULL,
	"id" uuid NOT NULL,
	"fields" text[] NOT NULL,
	CONSTRAINT "output_shapes_project_id_id_pk" PRIMARY KEY("project_id","id")
);
--> statement-breakpoint
CREATE TABLE "problem_reports" (
	"project_id" uuid NOT NULL,
	"call_id" text NOT NULL,
	"category" text NOT NULL,
	"tool" text,
	"status" text DEFAULT 'new' NOT NULL,
	"note" text,
	"changed_by" text,
	CONSTRAINT "problem_reports_project_id_call_id_pk" PRIMARY KEY("project_id","call_id")
);
--> statement-breakpoint
CREATE TABLE "recoveries" (
	"project_id" uuid NOT NULL,
	"conversation_id" uuid NOT NULL,
	"position" integer NOT NULL,
	"server" text,
	"tool" text NOT NULL,
	"cause" text NOT NULL,
	"calls_taken" integer,
	"milliseconds_taken" double precision,
	CONSTRAINT "recoveries_project_id_conversation_id_position_pk" PRIMARY KEY("project_id","conversation_id","position")
);
--> statement-breakpoint
CREATE TABLE "signals" (
	"project_id" uuid NOT NULL,
	"conversation_id" uuid NOT NULL,
	"position" integer NOT NULL,
	"server" text,
	"tool" text NOT NULL,
	"kind" text NOT NULL,
	"call_ids" text[] NOT NULL,
	"wasted_calls" integer NOT NULL,
	"wasted_bytes" bigint NOT NULL,
	CONSTRAINT "signals_project_id_conversation_id_position_pk" PRIMARY KEY("project_id","conversation_id","position")
);
--> statement-breakpoint
CREATE TABLE "tool_uses" (
	"project_id" uuid NOT NULL,
	"conversation_id" uuid NOT NULL,
	"position" integer NOT NULL,
	"server" text,
	"tool" text NOT NULL,
	"first_called_at" timestamp (3) with time zone NOT NULL,
	"server_version" text,
	"calls" integer NOT NULL,
	"errors" integer NOT NULL,
	"empties" integer NOT NULL,
	"timed_calls" integer NOT NULL,
	"duration_ms" double precision NOT NULL,
	"sized_calls" integer NOT NULL,
	"bytes" bigint NOT NULL,
	"has_friction" boolean NOT NULL,
	"wasted_calls" integer NOT NULL,
	"wasted_bytes" bigint NOT NULL,
	"shape_id" uuid,
	CONSTRAINT "tool_uses_project_id_conversation_id_position_pk" PRIMARY KEY("project_id","conversation_id","position")
);
--> statement-breakpoint
CREATE TABLE "emitter_tallies" (
	"project_id" uuid NOT NULL,
	"emitter" text NOT NULL,
	"tool_spans" bigint NOT NULL,
	"without_arguments" bigint NOT NULL,
	"without_output" bigint NOT NULL,
	"ignored" bigint NOT NULL,
	"last_seen_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "emitter_tallies_project_id_emitter_pk" PRIMARY KEY("project_id","emitter")
);
--> statement-breakpoint
CREATE TABLE "intake_settings" (
	"project_id" uuid PRIMARY KEY NOT NULL,
	"mapping" text NOT NULL,
	"date_order" text,
	"mask_personal" boolean NOT NULL,
	"drop_ask" boolean NOT NULL,
	"shape_only" boolean NOT NULL,
	"retention_days" integer
);
--> statement-breakpoint
CREATE TABLE "spans" (
	"project_id" uuid NOT NULL,
	"trace_id" text NOT NULL,
	"span_id" text NOT NULL,
	"parent_id" text,
	"tool" text,
	"version" text NOT NULL,
	"customer" text,
	"user_name" text,
	"record" text NOT NULL,
	"import_id" uuid,
	"received_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "spans_project_id_trace_id_span_id_pk" PRIMARY KEY("project_id","trace_id","span_id")
);
--> statement-breakpoint
CREATE TABLE "classifications" (
	"project_id" uuid NOT NULL,
	"conversation_id" uuid NOT NULL,
	"started_at" timestamp (3) with time zone NOT NULL,
	"user_key" text,
	"activity" text NOT NULL,
	"suggestions" text,
	CONSTRAINT "classifications_project_id_conversation_id_pk" PRIMARY KEY("project_id","conversation_id")
);
--> statement-breakpoint
CREATE TABLE "intents" (
	"project_id" uuid NOT NULL,
	"id" uuid DEFAULT gen_random_uuid() NOT NULL,
	"outcome" text NOT NULL,
	"name" text NOT NULL,
	"position" integer NOT NULL,
	"match" text NOT NULL,
	"curated" boolean DEFAULT false NOT NULL,
	"keys" text[] DEFAULT '{}' NOT NULL,
	"created_at" timestamp (3) with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "intents_project_id_id_pk" PRIMARY KEY("project_id","id")
);
--> statement-breakpoint
CREATE TABLE "judged_intents" (
	"project_id" uuid NOT NULL,
	"conversation_id" uuid NOT NULL,
	"outcome" text NOT NULL,
	"name" text NOT NULL,
	"key" text NOT NULL,
	CONSTRAINT "judged_intents_project_id_conversation_id_pk" PRIMARY KEY("project_id","conversation_id")
);
--> statement-breakpoint
CREATE TABLE "taxonomies" (
	"project_id" uuid PRIMARY KEY NOT NULL,
	"version" integer DEFAULT 1 NOT NULL,
	"edited" boolean DEFAULT false NOT NULL,
	"dismissed_keys" text[] DEFAULT '{}' NOT NULL,
	"renamed_outcomes" text
);
--> statement-breakpoint
CREATE TABLE "user_personas" (
	"project_id" uuid NOT NULL,
	"user_key" text NOT NULL,
	"persona" text NOT NULL,
	CONSTRAINT "user_personas_project_id_user_key_pk" PRIMARY KEY("project_id","user_key")
);
--> statement-breakpoint
CREATE TABLE "workers" (
	"id" uuid PRIMARY KEY NOT NULL,
	"seen_at" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
ALTER TABLE "keys" ADD CONSTRAINT "keys_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "sessions" ADD CONSTRAINT "sessions_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "imports" ADD CONSTRAINT "imports_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "catalogues" ADD CONSTRAINT "catalogues_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "eval_cases" ADD CONSTRAINT "eval_cases_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "eval_cases" ADD CONSTRAINT "eval_cases_revision" FOREIGN KEY ("project_id","revision_id") REFERENCES "public"."revisions"("project_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "eval_results" ADD CONSTRAINT "eval_results_run" FOREIGN KEY ("project_id","run_id") REFERENCES "public"."eval_runs"("project_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "eval_results" ADD CONSTRAINT "eval_results_case" FOREIGN KEY ("project_id","case_id") REFERENCES "public"."eval_cases"("project_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "eval_runs" ADD CONSTRAINT "eval_runs_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "grader_versions" ADD CONSTRAINT "grader_versions_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "promotions" ADD CONSTRAINT "promotions_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "daily_runs" ADD CONSTRAINT "daily_runs_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "ticket_routes" ADD CONSTRAINT "ticket_routes_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "tickets" ADD CONSTRAINT "tickets_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "tickets" ADD CONSTRAINT "tickets_pattern" FOREIGN KEY ("project_id","pattern_id") REFERENCES "public"."patterns"("project_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "judge_settings" ADD CONSTRAINT "judge_settings_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "judge_usage" ADD CONSTRAINT "judge_usage_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "judgements" ADD CONSTRAINT "judgements_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "rubric_examples" ADD CONSTRAINT "rubric_examples_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "trials" ADD CONSTRAINT "trials_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "labels" ADD CONSTRAINT "labels_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "review_claims" ADD CONSTRAINT "claims_on_an_item" FOREIGN KEY ("project_id","round_id","position") REFERENCES "public"."round_items"("project_id","round_id","position") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "round_items" ADD CONSTRAINT "items_of_a_round" FOREIGN KEY ("project_id","round_id") REFERENCES "public"."rounds"("project_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "rounds" ADD CONSTRAINT "rounds_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "occurrences" ADD CONSTRAINT "occurrences_conversation" FOREIGN KEY ("project_id","conversation_id") REFERENCES "public"."conversations"("project_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "pattern_events" ADD CONSTRAINT "pattern_events_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "pattern_variants" ADD CONSTRAINT "pattern_variants_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "patterns" ADD CONSTRAINT "patterns_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "drift_checks" ADD CONSTRAINT "drift_checks_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "drifts" ADD CONSTRAINT "drifts_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "field_reviews" ADD CONSTRAINT "field_reviews_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "output_shapes" ADD CONSTRAINT "output_shapes_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "problem_reports" ADD CONSTRAINT "problem_reports_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "recoveries" ADD CONSTRAINT "recoveries_conversation" FOREIGN KEY ("project_id","conversation_id") REFERENCES "public"."conversations"("project_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "signals" ADD CONSTRAINT "signals_conversation" FOREIGN KEY ("project_id","conversation_id") REFERENCES "public"."conversations"("project_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "tool_uses" ADD CONSTRAINT "tool_uses_conversation" FOREIGN KEY ("project_id","conversation_id") REFERENCES "public"."conversations"("project_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "emitter_tallies" ADD CONSTRAINT "emitter_tallies_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "intake_settings" ADD CONSTRAINT "intake_settings_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "spans" ADD CONSTRAINT "spans_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "classifications" ADD CONSTRAINT "classifications_conversation_fk" FOREIGN KEY ("project_id","conversation_id") REFERENCES "public"."conversations"("project_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "intents" ADD CONSTRAINT "intents_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "judged_intents" ADD CONSTRAINT "judged_intents_conversation_fk" FOREIGN KEY ("project_id","conversation_id") REFERENCES "public"."conversations"("project_id","id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "taxonomies" ADD CONSTRAINT "taxonomies_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "user_personas" ADD CONSTRAINT "user_personas_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "keys_project_id_index" ON "keys" USING btree ("project_id");--> statement-breakpoint
CREATE INDEX "sessions_user_id_index" ON "sessions" USING btree ("user_id");--> statement-breakpoint
CREATE INDEX "audit_events_project_id_id_index" ON "audit_events" USING btree ("project_id","id");--> statement-breakpoint
CREATE INDEX "calls_by_conversation" ON "calls" USING btree ("project_id","conversation_id");--> statement-breakpoint
CREATE INDEX "calls_by_thread" ON "calls" USING btree ("project_id","thread_key","timestamp");--> statement-breakpoint
CREATE INDEX "calls_by_import" ON "calls" USING btree ("project_id","import_id") WHERE import_id is not null;--> statement-breakpoint
CREATE INDEX "digests_by_term" ON "conversation_digests" USING gin ("terms");--> statement-breakpoint
CREATE INDEX "digests_by_sought_key" ON "conversation_digests" USING gin ("sought_keys");--> statement-breakpoint
CREATE INDEX "redirects_by_target" ON "conversation_redirects" USING btree ("project_id","to_id");--> statement-breakpoint
CREATE INDEX "conversations_by_time" ON "conversations" USING btree ("project_id","started_at","id");--> statement-breakpoint
CREATE INDEX "conversations_by_thread" ON "conversations" USING btree ("project_id","thread_key","ended_at");--> statement-breakpoint
CREATE INDEX "conversations_by_sitting" ON "conversations" USING btree ("project_id","thread_key","sitting_started_at");--> statement-breakpoint
CREATE INDEX "conversations_by_customer" ON "conversations" USING btree ("project_id","customer","started_at");--> statement-breakpoint
CREATE INDEX "conversations_by_taxonomy_version" ON "conversations" USING btree ("project_id","classified_under") WHERE revision_id is not null;--> statement-breakpoint
CREATE INDEX "conversations_by_examination" ON "conversations" USING btree ("project_id","examined_under","started_at") WHERE verdict <> 'pending';--> statement-breakpoint
CREATE INDEX "conversations_regraded" ON "conversations" USING btree ("project_id","started_at") WHERE verdict <> 'pending' and grade_id is distinct from examined_grade_id;--> statement-breakpoint
CREATE INDEX "conversations_due" ON "conversations" USING btree ("project_id","due_at") WHERE due_at is not null;--> statement-breakpoint
CREATE INDEX "conversations_to_sample" ON "conversations" USING btree ("project_id","last_received_at") WHERE judge_state is null and grade_id is not null;--> statement-breakpoint
CREATE INDEX "conversations_to_judge" ON "conversations" USING btree ("project_id","judge_state","ended_at") WHERE judge_state in ('waiting', 'backfill');--> statement-breakpoint
CREATE INDEX "revisions_by_conversation" ON "revisions" USING btree ("project_id","conversation_id");--> statement-breakpoint
CREATE INDEX "sightings_by_name" ON "sightings" USING gin ("name_keys");--> statement-breakpoint
CREATE INDEX "eval_cases_by_revision" ON "eval_cases" USING btree ("project_id","revision_id");--> statement-breakpoint
CREATE INDEX "eval_results_by_case" ON "eval_results" USING btree ("project_id","case_id");--> statement-breakpoint
CREATE INDEX "tickets_by_pattern" ON "tickets" USING btree ("project_id","pattern_id");--> statement-breakpoint
CREATE INDEX "tickets_to_sync" ON "tickets" USING btree ("sync_at");--> statement-breakpoint
CREATE INDEX "judgements_by_revision" ON "judgements" USING btree ("project_id","revision_id");--> statement-breakpoint
CREATE INDEX "labels_by_conversation" ON "labels" USING btree ("project_id","conversation_id");--> statement-breakpoint
CREATE INDEX "labels_by_round" ON "labels" USING btree ("project_id","round_id");--> statement-breakpoint
CREATE INDEX "occurrences_by_variant" ON "occurrences" USING btree ("project_id","variant_id","conversation_id");--> statement-breakpoint
CREATE INDEX "variants_by_pattern" ON "pattern_variants" USING btree ("project_id","pattern_id","ordinal");--> statement-breakpoint
CREATE INDEX "variants_by_cause" ON "pattern_variants" USING btree ("project_id","cause_id");--> statement-breakpoint
CREATE INDEX "patterns_by_likeness" ON "patterns" USING btree ("project_id","likeness_scope");--> statement-breakpoint
CREATE INDEX "patterns_followed" ON "patterns" USING btree ("checked_at") WHERE status in ('fixed', 'verified');--> statement-breakpoint
CREATE INDEX "recoveries_by_tool" ON "recoveries" USING btree ("project_id","tool");--> statement-breakpoint
CREATE INDEX "signals_by_tool" ON "signals" USING btree ("project_id","tool","kind");--> statement-breakpoint
CREATE INDEX "uses_by_tool" ON "tool_uses" USING btree ("project_id","tool","first_called_at");--> statement-breakpoint
CREATE INDEX "spans_by_arrival" ON "spans" USING btree ("project_id","received_at");--> statement-breakpoint
CREATE INDEX "classifications_by_user" ON "classifications" USING btree ("project_id","user_key","started_at");--> statement-breakpoint
CREATE INDEX "classifications_suggesting" ON "classifications" USING btree ("project_id","started_at") WHERE suggestions is not null;