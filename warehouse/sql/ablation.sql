-- Each leg is paired with the full system played the same way: as a whole turn, or as one chain.
WITH played AS (
    SELECT
        case_id, leg, passed, chain_is_true, is_chain_dependent, expect_refusal,
        len(answers) > 0 AS is_answered,
        CASE WHEN leg IN ('constrained', 'unconstrained', 'no_ratifier', 'drop_condition')
            THEN 'constrained' ELSE 'region_on' END AS compared_with
    FROM case_turns
    WHERE run_id = $run_id
)
SELECT
    played.leg,
    played.compared_with,
    count(*) FILTER (played.is_chain_dependent) AS cases,
    count(*) FILTER (played.is_chain_dependent AND played.passed) AS passes,
    avg(played.chain_is_true::INT) AS true_chain_rate,
    avg(played.is_answered::INT) FILTER (played.expect_refusal) AS must_refuse_answered_rate,
    sum((whole.passed AND NOT played.passed)::INT) FILTER (played.is_chain_dependent) AS lost,
    sum((played.passed AND NOT whole.passed)::INT) FILTER (played.is_chain_dependent) AS gained
FROM played
LEFT JOIN played AS whole ON whole.case_id = played.case_id AND whole.leg = played.compared_with
GROUP BY ALL
ORDER BY list_position((SELECT legs FROM runs WHERE run_id = $run_id), any_value(played.leg))
