-- A rate over no cases, or over a leg that was not run, is null.
WITH measured AS (
    SELECT
        avg(passed::INT) FILTER (scored) AS pass_rate,
        sum((error IS NOT NULL)::INT) FILTER (leg = 'constrained') AS error_count,
        count(DISTINCT case_id) FILTER (is_chain_dependent) AS chain_dependent_count,
        avg(on_chain) FILTER (leg = 'constrained') AS constrained_pass_rate,
        avg(on_chain) FILTER (leg = 'unconstrained') AS unconstrained_pass_rate,
        constrained_pass_rate - unconstrained_pass_rate AS causality_gap,
        avg(on_chain) FILTER (leg = 'region_on') AS region_only_constrained_rate,
        avg(on_chain) FILTER (leg = 'region_off') AS region_only_unconstrained_rate,
        region_only_constrained_rate - region_only_unconstrained_rate AS region_only_gap,
        count(DISTINCT case_id) FILTER (is_control) AS negative_control_count,
        avg(passed::INT) FILTER (is_control AND leg = 'unconstrained') AS coincidence_rate,
        avg((outcome = 'ratified')::INT) FILTER (scored) AS ratified_rate,
        avg((outcome = 'demoted')::INT) FILTER (scored) AS demoted_rate,
        avg((outcome = 'passthrough')::INT) FILTER (scored) AS passthrough_rate,
        -- A query has no words for the gate to judge.
        bool_or(outcome = 'passthrough' AND query_text IS NULL) FILTER (scored)
            AS passthrough_on_scored,
        avg((len(answers) > 0)::INT) FILTER (scored AND expects_answer) AS answered_rate,
        avg(hit) FILTER (scored AND expects_answer) AS first_answer_hit_rate,
        avg(hit) FILTER (scored AND expects_answer AND len(answers) > 0) AS hit_rate_when_answered,
        bool_or(error IS NOT NULL) AS any_error,
        bool_or(NOT passed) FILTER (scored AND (is_control OR expect_refusal)) AS guard_failed,
        bool_or(NOT coalesce(passed, is_understood) OR len(ignored_keys) > 0)
            FILTER (leg = 'constrained') AS any_in_doubt
    FROM (
        SELECT
            *,
            is_scored AND leg = 'constrained' AS scored,
            CASE WHEN is_chain_dependent THEN passed::INT END AS on_chain,
            coalesce(ratification_outcome, '') AS outcome,
            coalesce(first_answer_hit, false)::INT AS hit
        FROM case_turns
        WHERE run_id = $run_id
    )
)
SELECT
    * EXCLUDE (any_error, guard_failed, any_in_doubt),
    passthrough_on_scored IS NOT TRUE AND any_error IS NOT TRUE AND CASE
        WHEN (SELECT strict FROM runs WHERE run_id = $run_id) THEN any_in_doubt IS NOT TRUE
        -- Rounded, since 0.8 - 0.3 is a little over 0.5 in floats.
        ELSE coalesce(round(constrained_pass_rate, 12) >= 0.80, true)
            AND coalesce(round(causality_gap, 12) > 0.50, true)
            AND coalesce(round(region_only_gap, 12) > 0.50, true)
            AND guard_failed IS NOT TRUE
    END AS overall_pass
FROM measured
