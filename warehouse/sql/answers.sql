WITH walked AS (
    SELECT case_id, list([head, relation, tail] ORDER BY step) AS facts
    FROM (
        SELECT case_id, head, relation, tail, min(step) AS step
        FROM support
        WHERE run_id = $run_id AND leg = 'constrained'
        GROUP BY ALL
    )
    GROUP BY case_id
)
SELECT
    case_id AS id, prompt, surface, answers, endpoints, coalesce(walked.facts, []) AS support,
    refusal_reason, error, passed, trace_hash,
    query, reading, chains, origins, rows, notes, suggestions
FROM case_turns
LEFT JOIN walked USING (case_id)
WHERE run_id = $run_id AND leg = 'constrained'
ORDER BY position
