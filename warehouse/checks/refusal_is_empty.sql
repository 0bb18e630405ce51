-- A case expects a refusal, but was understood and found nothing. For that, write expected_answers: []
-- severity: strict
SELECT case_id, prompt
FROM this_cases
WHERE expect_refusal AND NOT expects_nothing AND refusal_reason = 'empty_region'
ORDER BY position
