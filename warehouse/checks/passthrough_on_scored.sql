-- A scored case that the gate did not judge.
-- severity: error
SELECT case_id, prompt
FROM this_turns
WHERE leg = 'constrained' AND passed IS NOT NULL AND ratification_outcome = 'passthrough'
ORDER BY case_id
