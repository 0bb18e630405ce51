-- The paired cases whose verdict, set of answers or rows differ.
SELECT before.case_id AS id_before, now.case_id AS id_now
FROM case_pairs
WHERE now IS NOT NULL AND (
    before.passed IS DISTINCT FROM now.passed
    OR list_sort(before.answers) != list_sort(now.answers)
    OR list_sort(before.rows) != list_sort(now.rows)
)
ORDER BY now.passed IS NOT FALSE, now.position
