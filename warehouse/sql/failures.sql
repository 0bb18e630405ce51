-- The first cases that keep a run from passing, errors first.
SELECT case_id, prompt, coalesce(error, CASE WHEN $strict AND len(ignored_keys) > 0
    THEN 'Not read: ' || array_to_string(ignored_keys, ', ') END, surface) AS outcome
FROM case_turns
WHERE error IS NOT NULL OR leg = 'constrained' AND (
    NOT passed OR $strict AND (len(ignored_keys) > 0 OR NOT (is_scored OR is_understood))
)
QUALIFY row_number() OVER (PARTITION BY case_id ORDER BY leg) = 1
ORDER BY error IS NULL, position LIMIT $most
