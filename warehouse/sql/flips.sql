-- Cases whose verdict or set of answers differs between two runs.
SELECT
    case_id, after.prompt,
    before.passed AS passed_before, after.passed AS passed_after,
    before.answers AS answers_before, after.answers AS answers_after,
    before.prompt != after.prompt OR before.prime_digest != after.prime_digest AS turns_changed
FROM case_turns AS after
JOIN turns AS before USING (case_id, leg)
WHERE before.run_id = $before AND after.run_id = $after AND leg = 'constrained'
    AND (before.passed IS DISTINCT FROM after.passed
        OR list_sort(before.answers) != list_sort(after.answers))
ORDER BY after.passed IS NOT FALSE, after.position
