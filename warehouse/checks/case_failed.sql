-- A scored case that fails, and did not pass in the baseline either.
-- severity: strict
SELECT case_id, prompt, expected_answers AS expected, coalesce(error, surface) AS outcome
FROM this_cases
ANTI JOIN (FROM baseline_turns WHERE leg = 'constrained' AND passed)
    USING (case_id, prompt, prime_digest)
WHERE NOT passed
ORDER BY position
