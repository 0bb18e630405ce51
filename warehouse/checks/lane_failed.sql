-- A lane whose overall_pass is false.
-- severity: error
SELECT lane, run_id
FROM this_run
JOIN lane_metrics USING (run_id)
WHERE metric = 'overall_pass' AND value = 0
