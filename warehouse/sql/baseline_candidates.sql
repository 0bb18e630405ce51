-- The latest run known to be good, then the unchecked runs after it, oldest first.
-- An accepted run is its own baseline.
WITH checked AS (
    SELECT run_id, bool_or(severity = 'error' AND row_count > 0) AS failed
    FROM check_results
    GROUP BY run_id
),
earlier AS (
    SELECT
        runs.run_id, runs.lane, runs.strict, runs.status, runs.legs, runs.started_at, checked.failed,
        accepted.run_id IS NOT NULL AS is_accepted,
        is_accepted OR checked.failed IS FALSE AS is_good
    FROM runs
    JOIN runs AS this ON this.run_id = $run_id AND this.lane = runs.lane
    LEFT JOIN checked ON checked.run_id = runs.run_id
    LEFT JOIN (SELECT DISTINCT run_id FROM accepted_runs) AS accepted ON accepted.run_id = runs.run_id
    WHERE runs.status = 'complete'
        AND list_contains(runs.legs, 'constrained')
        AND (runs.started_at < this.started_at OR (runs.run_id = this.run_id AND is_accepted))
)
SELECT run_id, lane, strict, status, legs, is_good
FROM earlier
WHERE (is_good OR failed IS NULL)
    AND NOT EXISTS (FROM earlier AS later WHERE later.is_good AND later.started_at > earlier.started_at)
ORDER BY started_at
