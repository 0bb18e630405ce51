-- A run since the baseline that never finished. As an error it would hold the baseline back for good.
-- severity: warning
SELECT runs.run_id, runs.status, runs.started_at
FROM runs
JOIN this_run USING (lane)
WHERE runs.status != 'complete'
    AND runs.started_at < this_run.started_at
    AND NOT EXISTS (FROM baseline_run WHERE baseline_run.started_at > runs.started_at)
ORDER BY runs.started_at
