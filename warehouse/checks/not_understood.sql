-- A rule or a watched question was not understood, or its name is gone, so it guards nothing.
-- severity: strict
SELECT case_id, prompt, refusal_reason, surface AS refusal
FROM this_cases
WHERE NOT is_understood AND NOT expects_answer AND (expects_nothing OR NOT expect_refusal)
ORDER BY position
