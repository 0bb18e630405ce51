-- A scored question that the gate did not judge.
-- severity: error
SELECT case_id, prompt
FROM this_cases
WHERE passed IS NOT NULL AND ratification_outcome = 'passthrough' AND query_text IS NULL
ORDER BY case_id
