DROP TABLE "stitching_turns" CASCADE;--> statement-breakpoint
ALTER TABLE "conversations" DROP COLUMN "version";