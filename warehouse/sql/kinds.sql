SELECT
    kind,
    count(*) AS cases,
    avg(passed::INT) AS pass_rate,
    avg((len(answers) > 0)::INT) FILTER (expects_answer) AS answered_rate,
    avg(coalesce(first_answer_hit, false)::INT) FILTER (expects_answer) AS first_answer_hit_rate
FROM case_turns
WHERE run_id = $run_id AND leg = 'constrained' AND is_scored
GROUP BY kind
ORDER BY kind
