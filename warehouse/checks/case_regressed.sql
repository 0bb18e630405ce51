-- A case that passed in the baseline and now fails.
-- Ids default to line numbers, which shift, so a case is also known by its turns.
-- severity: error
WITH base AS (FROM baseline_turns WHERE leg = 'constrained'),
by_turns AS (
    SELECT prompt, prime_digest, bool_or(passed) AS passed, any_value(answers) AS answers
    FROM base
    GROUP BY ALL
)
SELECT
    this.case_id, this.prompt,
    coalesce(by_turns.answers, by_id.answers) AS before, this.answers AS now
FROM this_turns AS this
LEFT JOIN by_turns USING (prompt, prime_digest)
LEFT JOIN base AS by_id ON by_id.case_id = this.case_id
WHERE this.leg = 'constrained' AND NOT this.passed AND CASE
    WHEN by_turns.prompt IS NULL THEN by_id.passed
    WHEN by_id.prompt = this.prompt AND by_id.prime_digest = this.prime_digest THEN by_id.passed
    ELSE by_turns.passed
END
ORDER BY this.case_id
