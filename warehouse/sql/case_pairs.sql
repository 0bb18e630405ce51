-- Each case of the $earlier runs as it was first understood, beside what it is in $run_id, if anything.
CREATE OR REPLACE TEMP TABLE case_pairs AS
WITH numbered AS (
    SELECT
        run_id, case_id, prompt, prime_digest, position, is_scored, error, is_understood,
        passed, answers, rows, expects_answer OR expect_refusal AS expects_outcome,
        row_number() OVER (PARTITION BY run_id, prompt, prime_digest ORDER BY position) AS copy
    FROM case_turns
    WHERE leg = 'constrained'
        AND run_id IN (SELECT unnest(list_append($earlier::VARCHAR[], $run_id)))
),
now AS (FROM numbered WHERE run_id = $run_id),
before AS (
    SELECT DISTINCT ON (prompt, prime_digest, copy) numbered.*
    FROM numbered JOIN runs USING (run_id)
    WHERE list_contains($earlier::VARCHAR[], run_id)
    ORDER BY numbered.error IS NOT NULL, NOT is_understood, started_at
),
-- Ids default to line numbers, which shift, so a case is known first by its turns.
by_turns AS (
    SELECT before, now.case_id
    FROM before LEFT JOIN now USING (prompt, prime_digest, copy)
),
-- A case that was reworded is known by its id, if that is no number and no other case has moved to it.
paired AS (
    SELECT before, coalesce(case_id, CASE
        WHEN NOT regexp_full_match(before.case_id, '\d+') AND before.case_id NOT IN (
            SELECT case_id FROM by_turns WHERE case_id != before.case_id
        ) THEN before.case_id
    END) AS case_id
    FROM by_turns
)
SELECT paired.before, CASE WHEN now.case_id IS NOT NULL THEN now END AS now
FROM paired LEFT JOIN now USING (case_id)
