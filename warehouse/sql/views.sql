CREATE VIEW case_turns AS
SELECT
    turns.*, cases.position, cases.kind, cases.is_scored,
    cases.expected_answers, cases.expected_endpoint, cases.expect_refusal,
    cases.forbidden_token, cases.chain_tokens,
    coalesce(len(cases.expected_answers), 0) > 0 OR cases.expected_endpoint IS NOT NULL
        AS expects_answer,
    cases.is_scored AND NOT cases.baseline_must_fail AS is_control,
    expects_answer AND NOT is_control AS is_chain_dependent
FROM turns
JOIN runs ON runs.run_id = turns.run_id
JOIN cases ON cases.digest = runs.cases_digest AND cases.case_id = turns.case_id;

CREATE VIEW support AS
SELECT
    run_id, case_id, leg, step,
    CASE WHEN backward THEN destination ELSE source END AS head,
    relation,
    CASE WHEN backward THEN source ELSE destination END AS tail
FROM trace_steps
WHERE relation IS NOT NULL;
