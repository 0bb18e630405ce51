-- A case has lost its expectation. If that is as it should be: fsc check RUN --accept
-- severity: strict
SELECT DISTINCT ON (now.position) now.case_id, now.prompt
FROM case_pairs
WHERE before.is_scored > now.is_scored OR before.expects_outcome > now.expects_outcome
ORDER BY now.position
