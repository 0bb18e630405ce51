-- A case that passed in the baseline and now fails.
-- severity: error
SELECT case_id, this_turns.prompt, baseline_turns.answers AS before, this_turns.answers AS now
FROM this_turns
JOIN baseline_turns USING (case_id, leg)
WHERE leg = 'constrained' AND baseline_turns.passed AND NOT this_turns.passed
ORDER BY case_id
