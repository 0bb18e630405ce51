-- The lane's last 400 complete runs, up to the given one.
WITH recent AS (
    SELECT runs.run_id, runs.started_at
    FROM runs
    JOIN runs AS this ON this.run_id = $run_id AND this.lane = runs.lane
    WHERE runs.status = 'complete' AND runs.started_at <= this.started_at
    ORDER BY runs.started_at DESC
    LIMIT 400
)
SELECT started_at, avg(passed::INT) AS pass_rate, median(turn_us) AS turn_us
FROM recent
JOIN turns USING (run_id)
WHERE leg = 'constrained'
GROUP BY run_id, started_at
ORDER BY started_at
