-- A run that was killed, failed, or is still going.
-- severity: error
SELECT run_id, status, (SELECT count(DISTINCT case_id) FROM this_turns) AS done, case_count, error
FROM this_run
WHERE status != 'complete'
