-- These columns go together. Without knowing it, the planner expects a group for each row, and sorts where it should hash.
CREATE STATISTICS "conversation_traits" (ndistinct) ON "verdict", "result", "graded_by", "judge_state", "judge_probability" FROM "conversations";--> statement-breakpoint
CREATE STATISTICS "tool_use_keys" (ndistinct) ON "server", "tool" FROM "tool_uses";
