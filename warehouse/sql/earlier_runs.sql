-- The baseline and the complete runs since, or all earlier ones if there is no baseline.
-- With the baseline alone, a change made during red nights could go unseen.
SELECT runs.run_id FROM runs JOIN this_run USING (lane)
WHERE runs.status = 'complete' AND list_contains(runs.legs, 'constrained')
    AND runs.started_at < this_run.started_at
    AND NOT EXISTS (FROM baseline_run WHERE baseline_run.started_at > runs.started_at)
ORDER BY runs.started_at
