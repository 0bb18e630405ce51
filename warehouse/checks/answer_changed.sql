-- A watched question has another answer. If that is as it should be: fsc check RUN --accept
-- severity: strict
SELECT DISTINCT ON (now.position)
    now.case_id, now.prompt,
    list_sort(list_filter(before.answers, lambda a: NOT list_contains(now.answers, a))) AS lost,
    list_sort(list_filter(now.answers, lambda a: NOT list_contains(before.answers, a))) AS gained,
    coalesce(list_sort(before.rows) != list_sort(now.rows), false) AS rows_changed
FROM case_pairs
WHERE NOT now.is_scored AND now.error IS NULL AND before.error IS NULL
    -- Mending a question that was never understood is no change.
    AND (before.is_understood OR before.run_id = getvariable('baseline_id'))
    AND (list_sort(before.answers) != list_sort(now.answers) OR rows_changed)
ORDER BY now.position
