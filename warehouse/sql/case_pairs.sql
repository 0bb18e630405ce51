-- Each case of the earlier runs as it first was, beside what it is now, if it is still there.
-- The runs since the baseline count too, or a change made during red nights would go unseen.
CREATE OR REPLACE TEMP TABLE case_pairs AS
WITH numbered AS (
    SELECT
        run_id, case_id, prompt, prime_digest, position, is_scored, error, refusal_reason,
        answers, rows, expects_answer OR expect_refusal AS expects_outcome,
        row_number() OVER (PARTITION BY run_id, prompt, prime_digest ORDER BY position) AS copy
    FROM case_turns
    WHERE leg = 'constrained'
        AND run_id IN (SELECT run_id FROM earlier_runs UNION ALL SELECT run_id FROM this_run)
),
now AS (FROM numbered WHERE run_id = getvariable('run_id')),
before AS (
    SELECT DISTINCT ON (prompt, prime_digest, copy) numbered.*
    FROM numbered JOIN earlier_runs USING (run_id)
    ORDER BY numbered.error IS NOT NULL, started_at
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
-- An unfinished run has not lost the cases that it did not reach.
WHERE (SELECT status = 'complete' AND list_contains(legs, 'constrained') FROM this_run)
